pub(super) mod estimator;
mod hindsight;
pub(super) mod schedule;
