//! What a process has used, from Linux's /proc.

use std::fs;

/// `USER_HZ`, in which /proc gives times.
const TICKS_A_SECOND: f64 = 100.0;

/// The processor time of `/proc/{entry}`, in user and kernel mode together.
pub fn cpu_seconds(entry: impl std::fmt::Display) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{entry}/stat")).unwrap_or_default();
    // The name before these fields may have spaces in it.
    let fields = stat.rsplit(')').next().unwrap().split_whitespace();
    fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}

/// The part of a process's time that was spent inside SQLite, which has threads of its own.
pub fn sqlite_seconds(pid: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    threads
        .filter(|thread| fs::read_to_string(thread.path().join("comm")).is_ok_and(|name| name.starts_with("sqlx")))
        .map(|thread| cpu_seconds(format_args!("{pid}/task/{}", thread.file_name().display())))
        .sum()
}

pub fn resident_megabytes(pid: u32) -> f64 {
    megabytes(pid, "VmRSS:")
}

pub fn peak_megabytes(pid: u32) -> f64 {
    megabytes(pid, "VmHWM:")
}

fn megabytes(pid: u32, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()).unwrap();
    kibibytes.parse::<f64>().unwrap() * 1024.0 / 1e6
}
