//! The program's commands that need no platform, run as a user would run them.

mod analysis;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

const RECORD: &str = include_str!("../data/sample-record.txt");

struct Ran {
    status: Option<i32>,
    out: String,
    errors: String,
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mahbousa"));
    command.args(arguments).env_clear().current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(folder: &Path, arguments: &[&str], input: &[u8]) -> Ran {
    let mut child = command(folder, arguments).spawn().unwrap();
    // A command that stops at a bad line does not read the rest.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code(), out, errors }
}

fn with_file(name: &str, bytes: &[u8], arguments: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    run(folder.path(), arguments, b"")
}

/// The text as Windows and phones save it.
fn saved_elsewhere(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let spaced: String = text.lines().map(|line| format!("\n \t{line}\u{a0} \n")).collect();
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let mut forms = vec![utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)];
    forms.extend([windows, marked, spaced, text.replace('\n', "\r"), text.trim_end().into()].map(String::into_bytes));
    forms
}

#[test]
fn legal_answers_each_line_before_it_reads_the_next() {
    let mut child = command(Path::new("."), &["legal"]).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, results) in [
        ("24:15 / 24:15 ; 6-5", "24:13 19:1 18:1 / 24:15|24:14 13:1 / 24:15"),
        ("13:1p 1:14 / 12:1 2:14 ; 2-1\r", "13:1p 1:14 / 12:1 2:14"),
    ] {
        writeln!(input, "{line}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), results);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_line_is_read_with_any_digits_marks_and_form_of_dice() {
    let forms = [
        "24:13 13:2 / 24:14 12:1p ; 6-5",
        "٢٤:١٣ ١٣:٢ / ۲۴:۱۴ ۱۲:۱p ؛ ٦-٥",
        "\u{200f}\u{2066}24:13 13:2\u{2069} / 24:14\u{a0}12:1P ; \u{200e}6–5",
        "`24:13 13:2/24:14 12:1p;65`",
        "24:13 13:2 / 24:14 12:1p ; 5 6",
        "24:13 13:2 / 24:14 12:1p ; 6,5",
    ];
    for name in ["legal", "hint"] {
        let ran = run(Path::new("."), &[name], forms.join("\n").as_bytes());
        assert_eq!(Vec::from_iter(ran.out.lines()), [ran.out.lines().next().unwrap(); 6], "{}", ran.errors);
    }
}

#[test]
fn a_bad_line_is_named_by_its_number() {
    let folder = tempfile::tempdir().unwrap();
    let long = vec![b' '; 100_000];
    for (line, cause) in [
        (&b"24:16 / 24:15 ; 6-5"[..], "more than 15"),
        (b"24:15 / 24:15", "dice are missing"),
        (b"24:15 / 24:15 ; 655", "a roll of two dice"),
        (&long, "1024 bytes"),
        (b"\xff\xfe2\0", "UTF-8"),
    ] {
        for name in ["legal", "hint"] {
            let ran = run(folder.path(), &[name], &[b"3:1 / 6:15 ; 6-1\n\n", line].concat());
            assert!(
                ran.status == Some(1) && ran.errors.contains("line 3: ") && ran.errors.contains(cause),
                "{}",
                ran.errors
            );
            assert!(ran.out.starts_with("- / 6:15"));
        }
    }
}

#[test]
fn hint_takes_a_win_and_gives_its_points() {
    let ran = run(Path::new("."), &["hint"], b"7:1 6:14 / 24:1 10:14 ; 6-1\n");
    assert_eq!(ran.out, "6:13 5:1 1:1 / 24:1p 10:14\t2.0000\n");
}

#[test]
fn render_writes_the_picture_of_each_line() {
    let folder = tempfile::tempdir().unwrap();
    let ran = run(folder.path(), &["render", "--out", "a/b"], b"24:15 / 24:15\n24:13 13:2 / 24:14 12:1p ; 6-5\n");
    let situation: mahbousa::rules::Situation = "24:13 13:2 / 24:14 12:1p ; 6-5".parse().unwrap();
    assert!(ran.status == Some(0) && folder.path().join("a/b/1.png").exists());
    assert!(
        std::fs::read(folder.path().join("a/b/2.png")).unwrap()
            == mahbousa::board::Scene::new(situation.position, situation.roll).png()
    );
}

#[test]
fn verify_reads_a_record_the_same_however_it_was_saved() {
    let plain = with_file("r", RECORD.as_bytes(), &["verify", "r"]);
    assert!(
        plain.out.contains("\"B 1 single\" is right") && plain.out.contains("no player's word"),
        "{}",
        plain.errors
    );
    for bytes in saved_elsewhere(RECORD) {
        let ran = with_file("r", &bytes, &["verify", "r"]);
        assert_eq!((ran.status, &ran.out), (Some(0), &plain.out), "{}", ran.errors);
    }
    let unknown_tag = RECORD.replace("[Date", "[Venue \"a \\\"café\\\"\"]\n[Date");
    assert_eq!(with_file("r", unknown_tag.as_bytes(), &["verify", "r"]).out, plain.out);
}

#[test]
fn verify_reads_a_record_as_people_paste_and_write_it() {
    let plain = with_file("r", RECORD.as_bytes(), &["verify", "r"]).out;
    assert!(plain.starts_with("White: سلمى\nBlack: Omar\n") && plain.contains("Score: White 0, Black 1."), "{plain}");
    let first_play = |written: &str| RECORD.replacen("1. W 6-2: 24/18 18/16", written, 1);
    let fourfold = RECORD.lines().filter_map(|line| line.split_once(": ")).map(|(_, play)| play).find(|play| {
        let steps = Vec::from_iter(play.split(' '));
        steps.len() == 4 && steps[0] == steps[1]
    });
    let (play, steps) = fourfold.map(|play| (play, Vec::from_iter(play.split(' ')))).unwrap();
    for text in [
        format!("# The final\n25/12/2026, table 3\n=====\n{RECORD}\nWell played!"),
        format!("Look:\n```text\n{RECORD}```\nWas it fair?"),
        format!("```{}```", RECORD.trim_end()),
        format!("[25/12/2026 17:00] Omar: {RECORD}"),
        RECORD.lines().map(|line| format!("> {line}\n")).collect(),
        RECORD.replacen(play, &format!("{}(2), {}, {}", steps[0], steps[2], steps[3]), 1),
        RECORD.replace(" \"", " “").replace("\"]", "”]"),
        first_play("1. W 6-2: 24/16"),
        first_play("1) w 62: 24/18*/16"),
        first_play("1.White 2–6: 22-16, 24-22"),
        first_play("\u{200f}١. W ٦-٢: \u{2066}٢٤/١٦\u{2069}"),
    ] {
        let ran = with_file("r", text.as_bytes(), &["verify", "r"]);
        assert_eq!(ran.out, plain, "{}\n{text}", ran.errors);
    }
}

#[test]
fn a_play_of_several_dice_is_read_as_one_step_for_each() {
    let text = "[Game \"1\"]\n1. W 6-6: 24/18(4)\n2. B 3-3: 24/18(2)\n3. W 6-2: 24/16";
    let record: mahbousa::record::Record = text.parse().unwrap();
    let plays = Vec::from_iter(record.games[0].turns.iter().map(|turn| turn.steps.to_string()));
    assert_eq!(plays, ["24/18 24/18 24/18 24/18", "24/21 21/18 24/21 21/18", "24/18 18/16"]);
}

#[test]
fn verify_names_the_line_of_the_first_fault() {
    let cut_short = &RECORD[RECORD.find("\n50. ").unwrap()..];
    for (good, bad, fault) in [
        ("24/18 18/16", "24/18 18/15", "line 11: illegal move"),
        ("24/18 18/16", "24/18", "line 11: the play is incomplete"),
        ("1. W 6-2: 24/18 18/16", "1. W 5-3: 24/19 19/16", "line 11: the committed dice for this turn are 6-2"),
        ("24/18 18/16", "24/16 24/23", "line 11: illegal move: no die is left"),
        ("24/18 18/16", "24/18(5)", "line 11: \"24/18(5)\" is not a step"),
        ("2. B", "and then\n2. B", "line 12: this is neither"),
        (cut_short, "\nB 6-5: 13/2", "line 60: this is neither"),
        ("2. B", "2. W", "line 12: it is B's turn"),
        ("2. B", "3. B", "line 12: this should be turn 2"),
        ("af2b", "bf2b", "line 8: the secret's SHA-256"),
        ("B 1 single", "B 2 gammon", "line 9: the result should be \"B 1 single\""),
        ("B 1 single", "W 1 resign", "line 9: the result should be"),
        (cut_short, "", "line 9: the result should be \"*\""),
        ("\"mahbousa\"", "\"fevga\"", "line 5: \"fevga\" is not a rule set"),
        ("\"Omar\"", "\"Omar", "line 3: this is neither"),
        ("[Game \"1\"]", "", "line 2: a record starts with"),
        (RECORD, "", "line 1: a record starts with"),
        (RECORD, &"\n".repeat(2 << 20), "over the limit of 1024 KiB"),
    ] {
        let ran = with_file("r", RECORD.replacen(good, bad, 1).as_bytes(), &["verify", "r"]);
        assert!(ran.status == Some(1) && ran.errors.contains(fault), "{fault}: {}", ran.errors);
    }
    assert!(
        with_file("r", b"[Game \"1\"]\n[White \"\xd3\xe1\"]", &["verify", "r"]).errors.contains("line 2 is not UTF-8")
    );
}

#[test]
fn verify_holds_a_game_that_was_played_out_to_the_experts_plays() {
    let verify = |turn: &str| {
        let record = RECORD.replace("[Result", &format!("[PlayedOut \"{turn}\"]\n[Result"));
        with_file("r", record.as_bytes(), &["verify", "r"])
    };
    assert!(verify("95").out.contains("played out from turn 95"));
    assert!(verify("1").errors.contains("this is not the expert's play"));
    for turn in ["0", "99", "soon"] {
        assert_eq!(verify(turn).status, Some(1), "{turn}");
    }
}

#[test]
fn review_tells_each_players_accuracy_and_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("r"), RECORD[..RECORD.find("\n9. ").unwrap()].replace("B 1 single", "*"))
        .unwrap();
    let ran = run(folder.path(), &["review", "r", "--out", "."], b"");
    assert!(ran.out.contains("Omar: accuracy ") && ran.out.contains("سلمى: accuracy "), "{}", ran.errors);
    assert!(image::open(folder.path().join("1.png")).is_ok());
}

#[test]
fn an_env_file_reads_the_same_however_it_was_saved() {
    for bytes in saved_elsewhere(
        "DATABASE_URL = sqlite://chosen.db\n# A comment\nexport MAHBOUSA_PACING=\"off\"\nDISCORD_TOKEN=\n",
    ) {
        let ran = with_file(".env", &bytes, &["doctor"]);
        assert!(ran.out.contains("chosen.db is new") && ran.out.contains("PACING is off"), "{}{}", ran.out, ran.errors);
    }
    let ran = with_file(".env", b"DATABASE_URL=sqlite://file.db", &["doctor", "--database-url", "sqlite://flag.db"]);
    assert!(ran.out.contains("flag.db"));
    assert!(with_file(".env", include_bytes!("../../.env.example"), &["doctor"]).out.contains("no token is set"));
}

/// All that the program prints, given a `.env` and variables.
fn with_settings(file: &str, variables: &[(&str, &str)], arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(".env"), file).unwrap();
    let output = command(folder.path(), arguments).envs(variables.iter().copied()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_flag_wins_over_a_variable_and_that_over_the_file_unless_it_is_empty() {
    let file = "NAME=file\nDATABASE_URL=sqlite://earlier.db\nDATABASE_URL=sqlite://${NAME}.db";
    for (variable, arguments, chosen) in [
        ("", "doctor", "file"),
        (" ", "doctor --database-url=", "file"),
        ("sqlite://variable.db", "doctor", "variable"),
        ("sqlite://variable.db", "doctor --database-url sqlite://after.db", "after"),
        ("sqlite://variable.db", "--database-url sqlite://before.db doctor", "before"),
        ("", "--database-url sqlite://before.db doctor --database-url sqlite://after.db", "after"),
    ] {
        let said = with_settings(file, &[("DATABASE_URL", variable)], &Vec::from_iter(arguments.split(' ')));
        assert!(said.contains(&format!("{chosen}.db is new")), "{arguments}: {said}");
    }
    // Both tokens are malformed, each in a way that tells which was read.
    assert!(with_settings("TELEGRAM_TOKEN=<1>", &[("TELOXIDE_TOKEN", "'1'")], &["serve"]).contains("quotation"));
    assert!(with_settings("TELOXIDE_TOKEN=<1>", &[("TELEGRAM_TOKEN", "'1'")], &["serve"]).contains("quotation"));
}

#[test]
fn a_switch_is_read_as_people_write_one() {
    for (words, off) in [("off false False NO 0 disabled", true), ("on true Yes 1", false)] {
        for word in words.split(' ') {
            let said = with_settings("MAHBOUSA_LISTEN=false", &[("MAHBOUSA_PACING", word)], &["doctor"]);
            assert!(said.contains("is new") && said.contains("PACING is off") == off, "{word}: {said}");
        }
    }
}

#[test]
fn help_and_usage_errors_show_no_token() {
    const TOKEN: &str = "123456:hush-hush-hush-hush-hush-hush";
    let assigned = format!("TELEGRAM_TOKEN={TOKEN}");
    for (arguments, expected) in [
        (&["--help"][..], "[env: TELEGRAM_TOKEN]"),
        (&["serve", "--help"], "[env: DISCORD_TOKEN]"),
        (&["serve", TOKEN], "unexpected argument"),
        (&[&assigned], "unrecognized subcommand"),
    ] {
        let said = with_settings("DISCORD_TOKEN=<hush>", &[("TELEGRAM_TOKEN", "<hush>")], arguments);
        assert!(said.contains(expected) && !said.contains("hush"), "{said}");
    }
}

#[test]
fn a_command_without_settings_does_not_read_the_env_file() {
    assert_eq!(with_settings("not a setting", &[("MAHBOUSA_LANG", "xx")], &["legal"]), "");
}

/// Each of these stops before any adapter exists.
#[test]
fn a_bad_setting_stops_start_up_and_is_named_but_not_repeated() {
    for (line, named) in [
        ("MAHBOUSA_LANG=hush", "MAHBOUSA_LANG must be ar or en"),
        ("MAHBOUSA_PACING=hush", "MAHBOUSA_PACING"),
        ("MAHBOUSA_OWNERS=telegram:1,@hush", "MAHBOUSA_OWNERS must give each owner's platform and number"),
        ("MAHBOUSA_OWNERS=1234", "MAHBOUSA_OWNERS"),
        ("MAHBOUSA_BACKUPS=~/hush", "MAHBOUSA_BACKUPS must have the whole path"),
        ("MAHBOUSA_NUDGE_SECONDS=-1", "MAHBOUSA_NUDGE_SECONDS"),
        ("MAHBOUSA_LISTEN=hush", "MAHBOUSA_LISTEN"),
        ("MAHBOUSA_METRICS_LISTEN=hush", "MAHBOUSA_METRICS_LISTEN"),
        ("MAHBOUSA_LISTEN=127.0.0.1:9\nMAHBOUSA_METRICS_LISTEN=127.0.0.1:9", "must have a port of its own"),
        ("DATABASE_URL=mysql://root:hush@127.0.0.1/games", "DATABASE_URL"),
        ("TELEGRAM_API_URL=hush", "TELEGRAM_API_URL"),
        ("TELOXIDE_TOKEN=<hush>", "TELEGRAM_TOKEN"),
        ("TELEGRAM_WEBHOOK_URL=https://127.0.0.1/hush", "TELEGRAM_WEBHOOK_SECRET"),
        ("TELEGRAM_WEBHOOK_SECRET=hush!", "TELEGRAM_WEBHOOK_SECRET must be 1 to 256"),
        ("DISCORD_SHARDS=4/4", "DISCORD_SHARDS"),
        ("DISCORD_PUBLIC_KEY=hush", "DISCORD_PUBLIC_KEY"),
        ("\nDISCORD_TOKEN hush", ".env line 2"),
        ("# DISCORD_TOKEN=a hush\nA=1\nDISCORD_TOKEN=a hush\nB=2", ".env line 3"),
        ("DISCORD_TOKEN=\"hush\nB=2", ".env line 1"),
        ("DISCORD_TOKEN=“hush”", "DISCORD_TOKEN has curly quotation marks"),
        ("TELEGRAM_TOKEN=\"'1:hush'\"", "TELEGRAM_TOKEN has quotation marks"),
        ("DATABASE_URL='\"sqlite://hush.db\"'", "DATABASE_URL has quotation marks"),
        ("D\0I\0S\0", "UTF-16 without a byte-order mark"),
        ("TELEGRAM_BOT_TOKEN=1:hush", "did you mean TELEGRAM_TOKEN?"),
        ("MAHBOUSA_LANG=hush\ndatabase_url=hush", "did you mean DATABASE_URL?"),
        ("", "no token is set"),
    ] {
        let ran = with_file(".env", line.as_bytes(), &["serve"]);
        assert!(
            ran.status == Some(1) && ran.errors.contains(named) && !ran.errors.contains("hush"),
            "{line}: {}",
            ran.errors
        );
    }
}
