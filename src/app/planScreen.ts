// What is fetched only once there is a source, to keep the first screen small.
export { DetailsPanel } from './DetailsPanel';
export { Plan } from './Plan';
export { Search } from './search/Search';
