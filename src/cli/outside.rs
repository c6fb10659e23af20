//! Another program as a player: it is sent `hint`'s input lines, and answers with `hint`'s output lines.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::rules::{Position, Roll};
use crate::sync::locked;

/// More than any answer, so that endless output cannot fill the memory.
const LONGEST_LINE: u64 = 1_024;
/// How long a program that has closed a pipe is given to exit, so that its status can be told.
const EXIT_WAIT: Duration = Duration::from_millis(200);

/// One process, which all the games take turns to ask.
pub(super) struct Outside {
    command: String,
    /// Or its first fault, which every later question gets too.
    running: Mutex<Result<Running, String>>,
}

struct Running {
    child: Child,
    questions: ChildStdin,
    answers: Receiver<String>,
    patience: Duration,
}

impl Outside {
    pub(super) fn start(command: &str, patience: Duration) -> Result<Outside, String> {
        if command.trim().is_empty() {
            return Err("cmd: needs a command, as in \"cmd:mahbousa hint\"".into());
        }
        let running =
            Running::start(command, patience).map_err(|error| format!("cannot start {command:?}: {error}"))?;
        Ok(Outside { command: command.into(), running: Mutex::new(Ok(running)) })
    }

    pub(super) fn play(&self, position: Position, roll: Roll) -> Result<Position, String> {
        let mut running = locked(&self.running);
        let played = running.as_mut().map_err(|fault| fault.clone())?.play(position, roll);
        let played = played.map_err(|fault| format!("{:?} {fault}, when asked {position} ; {roll}", self.command));
        played.inspect_err(|fault| *running = Err(fault.clone()))
    }
}

impl Running {
    fn start(command: &str, patience: Duration) -> std::io::Result<Running> {
        let mut child = shell().arg(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (questions, output) = child.stdin.take().zip(child.stdout.take()).expect("both were asked for as pipes");
        let (sender, answers) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        });
        #[cfg(unix)]
        stop_on_interrupt(rustix::process::Pid::from_child(&child))?;
        Ok(Running { child, questions, answers, patience })
    }

    fn play(&mut self, position: Position, roll: Roll) -> Result<Position, String> {
        self.questions.write_all(format!("{position} ; {roll}\n").as_bytes()).map_err(|_| self.death())?;
        let line = self.answers.recv_timeout(self.patience).map_err(|error| match error {
            RecvTimeoutError::Disconnected => self.death(),
            RecvTimeoutError::Timeout => {
                format!("hung: no answer came in {} s (it must flush each line)", self.patience.as_secs())
            }
        })?;
        let answer = line.split('\t').next().unwrap_or_default().trim();
        let after: Position =
            answer.parse().map_err(|why| format!("answered {answer:?}, which is no position: {why}"))?;
        let is_legal = position.plays(roll).iter().any(|play| play.position == after);
        if is_legal { Ok(after) } else { Err(format!("played an illegal move, to {after}")) }
    }

    fn death(&mut self) -> String {
        std::thread::sleep(EXIT_WAIT);
        match self.child.try_wait() {
            Ok(Some(status)) => format!("died ({status})"),
            _ => "died, or closed its input or output".into(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // The shell may have children of its own.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// In a process group of its own, the program does not get the terminal's Ctrl-C.
#[cfg(unix)]
fn stop_on_interrupt(group: rustix::process::Pid) -> std::io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    std::thread::spawn(move || {
        if runtime.block_on(tokio::signal::ctrl_c()).is_ok() {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
            // The other side may be a program too.
            std::thread::sleep(EXIT_WAIT);
            std::process::exit(130);
        }
    });
    Ok(())
}

#[cfg(unix)]
fn shell() -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.arg("-c").process_group(0);
    shell
}

#[cfg(not(unix))]
fn shell() -> Command {
    let mut shell = Command::new("cmd");
    shell.arg("/C");
    shell
}
