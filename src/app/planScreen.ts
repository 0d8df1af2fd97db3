// What is fetched only once there is an input, to keep the first screen small.
export { DetailsPanel } from './DetailsPanel';
export { PlanPanel } from './PlanPanel';
export { Search } from './search/Search';
