//! Printing figures, and holding them to their targets.

use std::process::ExitCode;
use std::time::Duration;

/// A missed target is noted rather than raised, so that one run gives every figure.
#[derive(Default)]
pub struct Report {
    missed: Vec<String>,
}

impl Report {
    pub fn at_most(&mut self, what: &str, figure: f64, limit: f64) {
        self.judge(format!("{what}: {figure:.2}, at most {limit}"), figure <= limit);
    }

    pub fn at_least(&mut self, what: &str, figure: f64, limit: f64) {
        self.judge(format!("{what}: {figure:.2}, at least {limit}"), figure >= limit);
    }

    fn judge(&mut self, line: String, met: bool) {
        println!("  {:<6} {line}", if met { "ok" } else { "MISSED" });
        self.missed.extend((!met).then_some(line));
    }

    pub fn note(&self, line: impl AsRef<str>) {
        println!("         {}", line.as_ref());
    }

    pub fn verdict(self) -> ExitCode {
        self.missed.iter().for_each(|line| eprintln!("missed: {line}"));
        if self.missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// In milliseconds.
pub fn percentile(times: &[Duration], percent: usize) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1000.0
}
