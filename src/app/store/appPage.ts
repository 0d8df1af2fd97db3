/** The text of moveorder.html as it was built. It comes as a module, since the page may not fetch. */
export async function appPage(): Promise<string> {
  const { default: page } = await import('virtual:app-page').catch((cause: unknown) => {
    throw new Error('The self-contained page could not be fetched. Check the connection.', { cause });
  });
  return page;
}
