//! Prints each figure beside its guard, and fails the run if one falls short of that.

use std::process::ExitCode;

/// What the server gives one search by default.
pub const DEADLINE_SECONDS: f64 = 3.0;

#[derive(Default)]
pub struct Report {
    missed: bool,
}

impl Report {
    /// For a goal that has been reached, and so is the guard.
    pub fn check(&mut self, measure: &str, figure: f64, goal: Target) {
        self.print(measure, figure, goal, "");
    }

    /// For a goal that is still ahead. The `guard` is what has been reached, less the error of a run.
    pub fn check_towards(&mut self, measure: &str, figure: f64, guard: Target, goal: f64) {
        self.print(measure, figure, guard, &format!(", goal {goal}"));
    }

    fn print(&mut self, measure: &str, figure: f64, guard: Target, goal: &str) {
        let (holds, bound) = match guard {
            Target::AtLeast(least) => (figure >= least, format!("≥ {least}")),
            Target::AtMost(most) => (figure <= most, format!("≤ {most}")),
        };
        let decimals = if figure < 100.0 { 2 } else { 0 };
        let verdict = if holds { "ok" } else { "FELL" };
        println!("{verdict:>6}  {measure:<60} {figure:>8.decimals$}  guard {bound}{goal}");
        self.missed |= !holds;
    }

    pub fn finish(self) -> ExitCode {
        if self.missed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100).max(1) - 1]
}

/// A process's memory in MiB, as Linux counts it: `VmRSS` for now, or `VmHWM` for the peak.
pub fn memory(pid: u32, kind: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with(kind)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

/// Whether the command line names no part of a benchmark, or a piece of this `name`.
pub fn is_wanted(name: &str) -> bool {
    let pieces: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    pieces.is_empty() || pieces.iter().any(|piece| name.contains(piece))
}
