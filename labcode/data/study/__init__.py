"""From a user's data to a report: look at the rows, plan the splits, compare, and write it up."""
