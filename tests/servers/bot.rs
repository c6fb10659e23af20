//! The program as a process, in a folder of its own and with no settings but the test's.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use tempfile::TempDir;

use super::{Platform, eventually, http, locked};

const PROGRAM: &str = env!("CARGO_BIN_EXE_mahbousa");

/// A folder and settings, which outlive any one process. Clones share the folder.
#[derive(Clone)]
pub struct Setup {
    folder: Arc<TempDir>,
    settings: BTreeMap<&'static str, String>,
    platforms: Vec<&'static dyn Platform>,
    /// What the shell does before it becomes the program.
    limits: String,
}

impl Setup {
    /// A token is only ever set together with the address of its server, so nothing can go to a real platform.
    pub fn new(platforms: &[&'static dyn Platform]) -> Setup {
        let plain = [
            ("MAHBOUSA_LANG", "en"),
            ("MAHBOUSA_PACING", "off"),
            ("MAHBOUSA_LISTEN", "127.0.0.1:0"),
            ("MAHBOUSA_METRICS_LISTEN", "127.0.0.1:0"),
        ];
        let tokens = platforms.iter().map(|platform| platform.token());
        let settings = plain.into_iter().chain(tokens).map(|(name, value)| (name, value.to_owned()));
        Setup {
            // Not the system's temporary folder, which may be held in memory and so make syncing free.
            folder: Arc::new(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()),
            settings: settings.chain(platforms.iter().map(|platform| platform.api_url())).collect(),
            platforms: platforms.into(),
            limits: String::new(),
        }
    }

    pub fn with(&self, name: &'static str, value: &str) -> Setup {
        let mut setup = self.clone();
        setup.settings.insert(name, value.into());
        setup
    }

    pub fn with_open_files(&self, limit: u32) -> Setup {
        Setup { limits: format!("ulimit -n {limit};"), ..self.clone() }
    }

    /// No file can grow past this size, as on a full disk. If that `kills`, the write that tries is the program's last.
    pub fn with_file_size(&self, bytes: u64, kills: bool) -> Setup {
        let signal = if kills { "ulimit -c 0; trap - XFSZ;" } else { "" };
        Setup { limits: format!("ulimit -f {}; {signal}", bytes / 512), ..self.clone() }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn database_url(&self) -> String {
        let default = || format!("sqlite://{}", self.path("mahbousa.db").display());
        self.settings.get("DATABASE_URL").cloned().unwrap_or_else(default)
    }

    /// Runs `mahbousa serve`, and returns once it is ready on every platform.
    pub fn start(&self) -> Bot {
        let mut bot = self.spawn(&["serve"]);
        bot.wait_for_readiness(200, "ready");
        bot
    }

    /// Runs a command to its end, and returns its exit status and all that it printed.
    pub fn run(&self, arguments: &[&str]) -> (Option<i32>, String) {
        self.spawn(arguments).exit()
    }

    pub fn spawn(&self, arguments: &[&str]) -> Bot {
        let mut command = Command::new(if cfg!(unix) { "/bin/sh" } else { PROGRAM });
        if cfg!(unix) {
            // A write past the limit on file size should fail as on a full disk, and not kill the process.
            command.args(["-c", &format!("trap '' XFSZ; {} exec \"$0\" \"$@\"", self.limits), PROGRAM]);
        }
        // A pipe, because that limit would cut a log file short too.
        let (output, input) = std::io::pipe().unwrap();
        command.args(arguments).current_dir(self.folder.path()).env_clear().envs(&self.settings);
        // Windows has no sockets without it.
        command.envs(std::env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)));
        let child = command.stdin(Stdio::null()).stdout(input.try_clone().unwrap()).stderr(input).spawn().unwrap();
        let log = Arc::new(Mutex::new(String::new()));
        let (lines, written) = (BufReader::new(output).lines(), log.clone());
        let reader = std::thread::spawn(move || {
            lines.map_while(Result::ok).for_each(|line| locked(&written).extend([&line, "\n"]));
        });
        Bot { child, log, reader: Some(reader), setup: self.clone() }
    }

    /// Has `mahbousa verify` check a record, and returns what it says.
    pub fn verify(&self, record: &str) -> String {
        std::fs::write(self.path("record.txt"), record).unwrap();
        let (status, verdict) = self.run(&["verify", "record.txt"]);
        assert_eq!(status, Some(0), "{verdict}\n{record}");
        verdict
    }
}

/// Dropping it kills it, as `kill -9` does, and fails the test if it panicked, logged a token or offended a platform.
pub struct Bot {
    child: Child,
    log: Arc<Mutex<String>>,
    reader: Option<JoinHandle<()>>,
    setup: Setup,
}

impl Bot {
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        locked(&self.log).clone()
    }

    #[track_caller]
    pub fn wait_for_log(&self, words: &str) {
        eventually(words, || locked(&self.log).contains(words).then_some(()));
    }

    pub fn address(&mut self) -> SocketAddr {
        self.address_after("listening")
    }

    pub fn metrics_address(&mut self) -> SocketAddr {
        self.address_after("serving the metrics")
    }

    /// The port is the system's choice, so it is read from the log.
    fn address_after(&mut self, message: &str) -> SocketAddr {
        eventually("the bot to listen", || {
            assert!(self.child.try_wait().unwrap().is_none(), "the bot has exited");
            let log = self.log();
            let mut words = log.lines().find(|line| line.contains(message))?.split(['=', '"', ' ']);
            words.find_map(|word| word.parse().ok())
        })
    }

    pub fn get(&mut self, path: &str) -> (u16, String) {
        http::get(self.address(), path).expect("the bot does not answer")
    }

    #[track_caller]
    pub fn wait_for_readiness(&mut self, status: u16, words: &str) {
        eventually(&format!("/readyz to give {status}, {words}"), || {
            Some(self.get("/readyz")).filter(|reply| reply.0 == status && reply.1.contains(words))
        });
    }

    /// The value of one line of `/metrics`, given its name and labels.
    pub fn metric(&mut self, series: &str) -> Option<f64> {
        let (_, text) = http::get(self.metrics_address(), "/metrics").expect("the bot does not answer");
        text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.pid());
        assert!(Command::new("/bin/sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for it to end by itself, and returns its exit status and all that it printed.
    pub fn exit(mut self) -> (Option<i32>, String) {
        let status = eventually("the program to exit", || self.child.try_wait().unwrap());
        self.reader.take().map(JoinHandle::join);
        (status.code(), self.log())
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
        self.reader.take().map(JoinHandle::join);
        let log = self.log();
        if std::thread::panicking() {
            return eprintln!("The bot's log:\n{log}");
        }
        assert!(!log.contains("panicked"), "{log}");
        for platform in &self.setup.platforms {
            assert!(!log.contains(&self.setup.settings[platform.token().0]), "a token is in the log:\n{log}");
            let offences = platform.stage().read(|chats| chats.offences.clone());
            assert!(offences.is_empty(), "{} would object: {offences:#?}", platform.name());
        }
    }
}
