//! A throwaway PostgreSQL server on loopback.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

use super::port;

pub struct Postgres {
    programs: PathBuf,
    folder: TempDir,
    port: u16,
}

/// On the `PATH`, or where Debian puts them.
fn programs() -> Option<PathBuf> {
    let mut debian: Vec<PathBuf> = std::fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path().join("bin"))
        .collect();
    debian.sort();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = debian.into_iter().rev().chain(std::env::split_paths(&path));
    folders.find(|folder| ["initdb", "pg_ctl", "postgres"].iter().all(|program| folder.join(program).is_file()))
}

fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

impl Postgres {
    /// `None` where PostgreSQL is not installed, unless `MAHBOUSA_REQUIRE_POSTGRES` is set.
    pub fn start() -> Option<Postgres> {
        let Some(programs) = programs() else {
            assert!(
                std::env::var_os("MAHBOUSA_REQUIRE_POSTGRES").is_none(),
                "PostgreSQL is required but not installed"
            );
            // Straight to the stream and in one piece, since the harness hides what a passing test prints.
            let test = std::thread::current().name().unwrap_or("a test").to_owned();
            let line = format!("left out, since PostgreSQL is not installed: {test}\n");
            let _ = std::io::stderr().write_all(line.as_bytes());
            return None;
        };
        let folder = tempfile::tempdir().unwrap();
        if is_root() {
            assert!(Command::new("chown").arg("nobody").arg(folder.path()).status().unwrap().success());
        }
        let server = Postgres { programs, folder, port: port::reserve().port() };
        server.must("initdb", &["--username=mahbousa", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]);
        server.control("start");
        Some(server)
    }

    pub fn url(&self) -> String {
        format!("postgres://mahbousa@127.0.0.1:{}/postgres", self.port)
    }

    /// [`Postgres::restart`] brings it back.
    pub fn stop(&self) {
        self.control("stop");
    }

    /// Cuts every connection, and returns once the server takes new ones.
    pub fn restart(&self) {
        self.control("restart");
    }

    fn control(&self, action: &str) {
        let options = format!("-p {} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''", self.port);
        self.must("pg_ctl", &[action, "--wait", "--mode=fast", "--log=log", "-o", &options]);
    }

    fn must(&self, program: &str, arguments: &[&str]) {
        let output = self.run(program, arguments).unwrap();
        let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        assert!(output.status.success(), "{program}: {}\n{log}", String::from_utf8_lossy(&output.stderr));
    }

    /// PostgreSQL refuses to run as root.
    fn run(&self, program: &str, arguments: &[&str]) -> std::io::Result<Output> {
        let program = self.programs.join(program);
        let mut command = Command::new(if is_root() { "setpriv".as_ref() } else { program.as_os_str() });
        if is_root() {
            command.args(["--reuid=nobody", "--regid=65534", "--clear-groups"]).arg(&program);
        }
        command.args(arguments).env("PGDATA", self.folder.path().join("data")).current_dir(self.folder.path()).output()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.run("pg_ctl", &["stop", "--mode=immediate"]);
    }
}
