//! `mahbousa doctor --live`, with an owner who does as they are asked, and each assumption broken in turn.

use std::collections::BTreeSet;
use std::net::SocketAddr;

use serde_json::{Value, json};

use crate::servers::page::{self, Page};
use crate::servers::telegram::Ephemerals;
use crate::servers::{Bot, Discord, Person, Platform, Post, Setup, Telegram, Twist, eventually};

/// Nothing listens there. The owner's page goes straight to the program.
const PUBLIC_URL: &str = "https://127.0.0.1:9";

struct SelfTest {
    platform: &'static dyn Platform,
    telegram: Option<&'static Telegram>,
    owner: Person,
    /// The owner's chat with the bot, and a test group.
    chats: [i64; 2],
    setup: Setup,
    /// What becomes of the proof on the way to the page.
    on_the_way: Twist,
}

fn on_telegram() -> SelfTest {
    let telegram = Telegram::start();
    SelfTest { telegram: Some(telegram), ..on(telegram) }
}

fn on(platform: &'static dyn Platform) -> SelfTest {
    let owner = Person::new("Owner");
    let setup = Setup::new(&[platform]).with("MAHBOUSA_OWNERS", &format!("{}:{}", platform.name(), owner.id));
    let (chats, setup) =
        ([platform.private_chat(&owner), platform.new_group()], setup.with("MAHBOUSA_PUBLIC_URL", PUBLIC_URL));
    SelfTest { platform, telegram: None, owner, chats, setup, on_the_way: |_| {} }
}

impl SelfTest {
    fn spawn(&self, seconds: &str) -> Bot {
        let group = self.chats[1].to_string();
        let group = self.telegram.map(|_| ["--group", &group]).into_iter().flatten();
        self.setup.spawn(&Vec::from_iter(["doctor", "--live", "--wait", seconds].into_iter().chain(group)))
    }

    /// The lines of the table that did not hold.
    fn run(&self) -> Vec<String> {
        let (mut doctor, mut obeyed) = (self.spawn("60"), BTreeSet::new());
        eventually("the self-test to end", || {
            for request in self.showing().iter().filter(|post| post.button("Here").is_some()) {
                if !self.is_inline_result(request) && obeyed.insert(request.id) {
                    self.obey(request, &doctor.log());
                }
            }
            doctor.has_ended().then_some(())
        });
        self.read_table(doctor)
    }

    /// That is tapped as it is sent.
    fn is_inline_result(&self, request: &Post) -> bool {
        let is_asked_for = |post: &Post| post.text.contains("choose the result") && post.id < request.id;
        request.chat == self.owner.id
            && request.text.contains("Tap the button.")
            && self.showing().iter().any(is_asked_for)
    }

    fn obey(&self, request: &Post, printed: &str) {
        let button = &request.buttons[0];
        if request.text.contains("touch board") {
            let address: SocketAddr = printed.split_whitespace().find_map(|word| word.parse().ok()).unwrap();
            let mut proof = match self.telegram {
                Some(telegram) => page::init_data(telegram, self.owner.id),
                None => page::read_link(&button.data).1,
            };
            (self.on_the_way)(&mut proof);
            let mut page = Page::silent(address);
            page.send(json!({"type": "hello", "proof": proof}));
            page.receive();
        } else if let Some(telegram) = self.telegram.filter(|_| request.text.contains("choose the result")) {
            if let Some(result) = telegram.query(&self.owner, &button.data)["results"].get(0) {
                telegram.send_result_and_tap(&self.owner, result);
            }
        } else {
            self.platform.tap(request, &self.owner, button).unwrap();
        }
    }

    fn showing(&self) -> Vec<Post> {
        let all = self.platform.stage().read(|chats| Vec::from_iter(chats.posts.values().flatten().cloned()));
        assert!(all.iter().all(|post| self.chats.contains(&post.chat)), "it wrote to someone else");
        all.into_iter().filter(|post| !post.deleted).collect()
    }

    fn read_table(&self, doctor: Bot) -> Vec<String> {
        let (status, output) = doctor.exit();
        let (_, table) = output.split_once(", with mahbousa ").unwrap_or_else(|| panic!("{output}"));
        assert!([self.owner.id, self.chats[1].abs()].iter().all(|id| !table.contains(&id.to_string())), "{table}");
        assert_eq!(status, Some(i32::from(table.contains("FAILED"))), "{output}");
        let flaws = table.lines().skip(1).filter(|line| !line.starts_with("held") && !line.starts_with("error:"));
        flaws.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    /// Each line that does not hold begins as one of these does.
    #[track_caller]
    fn finds(&self, expected: &[&str]) {
        let found = self.run();
        assert!(
            found.len() == expected.len() && found.iter().zip(expected).all(|(line, start)| line.starts_with(start)),
            "{found:#?}"
        );
    }

    fn twisted(self, call: &'static str, twist: Twist) -> SelfTest {
        self.platform.stage().faults.twist(call, twist);
        self
    }

    fn refusing(self, call: &str, status: u16, code: u32, words: &str) -> SelfTest {
        let body = json!({"error_code": status, "description": words, "code": code, "message": words});
        self.platform.stage().faults.add(call, 1, status, body);
        self
    }
}

fn without_entity(message: &mut Value, kind: &str) {
    if let Some(Value::Array(entities)) = message.get_mut("caption_entities") {
        entities.retain(|entity| entity["type"] != kind);
    }
}

fn cut_short(text: &mut Value) {
    *text = text.as_str().unwrap().chars().take(800).collect::<String>().into();
}

#[test]
fn on_telegram_all_holds_within_the_limits_and_only_what_others_sent_is_left() {
    let mut test = on_telegram();
    let telegram = test.telegram.unwrap();
    telegram.enforce_limits();
    telegram.stage().change(|chats| chats.throttle(test.chats[0], std::time::Duration::from_secs(1)));
    telegram.say(test.chats[1], &Person::new("Player"), "/move 13 8", None);
    test.setup = test.setup.with("MAHBOUSA_PACING", "on");
    test.finds(&[]);
    assert!(test.showing().is_empty() && telegram.account().menus.is_empty(), "{:#?}", test.showing());
    assert_eq!(telegram.account().unconfirmed[0]["message"]["text"], "/move 13 8");
    assert!(!test.setup.path("mahbousa.db").exists());
}

#[test]
fn on_discord_all_holds_within_the_limits_and_nothing_is_left() {
    let discord = Discord::start();
    let test = on(discord);
    discord.enforce_limits();
    let test = SelfTest { setup: test.setup.with("MAHBOUSA_PACING", "on"), ..test };
    test.finds(&[]);
    assert!(test.showing().is_empty() && discord.application().commands == json!([]), "{:#?}", test.showing());
}

#[test]
fn on_telegram_each_broken_assumption_is_named() {
    const EDIT: &str = "editmessagemedia";
    let twisted: [(&str, Twist, &str); 10] = [
        ("", |sent| _ = sent.pointer_mut("/photo/0/file_unique_id").map(Value::take), "FAILED editing a picture"),
        (EDIT, |sent| _ = sent.pointer_mut("/caption").map(cut_short), "FAILED the longest caption"),
        ("sendmessage", |sent| cut_short(&mut sent["text"]), "FAILED the longest text"),
        (EDIT, |sent| without_entity(sent, "bold"), "FAILED a caption's markup"),
        (EDIT, |sent| without_entity(sent, "text_mention"), "FAILED mentions"),
        (EDIT, |sent| without_entity(sent, "date_time"), "lacking times"),
        (EDIT, |sent| _ = sent.pointer_mut("/reply_markup").map(Value::take), "lacking button colours"),
        ("getmycommands", |menu| *menu = json!([]), "FAILED command menus"),
        (
            "getmycommands",
            |menu| menu.as_array_mut().unwrap().iter_mut().for_each(|it| it["is_ephemeral"] = false.into()),
            "lacking command menus",
        ),
        (
            "getme",
            |me| me["supports_inline_queries"] = false.into(),
            "not tried inline mode: it is off. Send /setinline",
        ),
    ];
    for (call, twist, line) in twisted {
        on_telegram().twisted(call, twist).finds(&[line]);
    }
    for (call, line) in [
        (EDIT, "FAILED editing a picture: it was refused (Bad Request: no, …)"),
        ("deletemessage", "FAILED deleting"),
        ("editephemeralmessagetext", "FAILED ephemeral messages"),
    ] {
        let test = on_telegram();
        let words = format!("Bad Request: no, {}", test.owner.id);
        test.refusing(call, 400, 0, &words).finds(&[line]);
    }
    on_telegram().refusing("answercallbackquery", 400, 0, "query is too old").finds(&[
        "FAILED a tap and its answer",
        "not tried inline mode",
        "not tried ephemeral messages",
    ]);
    on_telegram()
        .refusing("sendphoto", 403, 0, "Forbidden")
        .finds(&["FAILED sending a picture: the bot may not write"]);

    let test = on_telegram();
    let body = json!({"error_code": 400, "description": "Bad Request: wrong file identifier"});
    test.platform.stage().faults.refuse_all_holding("inline_message_id", body);
    test.finds(&["FAILED inline mode"]);
    for ephemerals in [Ephemerals::Ignored, Ephemerals::Refused] {
        let test = on_telegram();
        test.telegram.unwrap().account().ephemerals = ephemerals;
        test.finds(&["lacking ephemeral messages"]);
        assert!(test.showing().is_empty());
    }
    let on_the_way: Twist =
        |proof| proof["telegram"] = proof["telegram"].as_str().unwrap().replace("Salma", "Selma").into();
    SelfTest { on_the_way, ..on_telegram() }.finds(&["FAILED the touch board's sign-in: Telegram's signature"]);
}

#[test]
fn on_discord_each_broken_assumption_is_named() {
    const EDIT: &str = "patch /api/v10/channels";
    let twisted: [(&str, Twist, &str); 8] = [
        (
            EDIT,
            |sent| sent["attachments"] = json!([{"id": "1"}, {"id": "2"}]),
            "FAILED editing a picture: the message has 2",
        ),
        (
            "channels/",
            |sent| sent["attachments"] = json!([{"id": "1"}]),
            "FAILED editing a picture: the old picture stayed",
        ),
        (EDIT, |sent| cut_short(&mut sent["content"]), "FAILED the longest caption"),
        (
            EDIT,
            |sent| sent["content"] = sent["content"].as_str().unwrap().replace("**", "").into(),
            "FAILED a caption's markup",
        ),
        (EDIT, |sent| sent["mentions"] = json!([]), "FAILED mentions"),
        (EDIT, |sent| sent["components"] = json!([]), "lacking button colours"),
        ("get /api/v10/applications", |all| *all = json!([]), "FAILED command menus: /newgame is not registered"),
        ("post /api/v10/webhooks", |sent| sent["flags"] = 0.into(), "FAILED ephemeral messages"),
    ];
    for (call, twist, line) in twisted {
        on(Discord::start()).twisted(call, twist).finds(&[line]);
    }
    for (call, status, code, line) in [
        ("post /api/v10/channels", 403, 50007, "FAILED sending a picture: the bot may not write"),
        ("delete /api/v10/channels", 400, 50035, "FAILED deleting"),
        ("/callback", 404, 10062, "FAILED a tap and its answer"),
        ("/callback", 400, 40060, "not tried a tap and its answer: the running bot is taking the updates"),
        ("patch /api/v10/webhooks", 401, 50027, "FAILED editing by a tap's token"),
    ] {
        on(Discord::start()).refusing(call, status, code, "No").finds(&[line]);
    }
}

#[test]
fn it_says_when_something_else_is_taking_the_updates_and_leaves_that_alone() {
    let discord = Discord::start();
    for test in [on_telegram(), on(discord)] {
        let mut bot = test.setup.start();
        let elsewhere =
            test.setup.with("DATABASE_URL", "sqlite://other.db").with("MAHBOUSA_LISTEN", &bot.address().to_string());
        for setup in [test.setup.clone(), elsewhere] {
            let found = SelfTest { setup, owner: test.owner.clone(), ..test }.run();
            assert!(found.len() == 2 && found[0].contains("the running bot is taking the updates"), "{found:#?}");
        }
        assert!(bot.get("/readyz").0 == 200 && !bot.log().contains("409 Conflict"));
    }
    assert!(discord.gateway().identified.len() == 1 && discord.application().commands.to_string().contains("newgame"));

    let test = on_telegram();
    let telegram = test.telegram.unwrap();
    telegram.account().has_rival = true;
    test.finds(&["not tried taps, inline mode and ephemeral messages: the running bot is taking the updates"]);
    telegram.account().webhook = Some(("https://bot.invalid/telegram".into(), String::new()));
    test.finds(&["not tried taps, inline mode and ephemeral messages: the bot's webhook"]);
    assert!(telegram.account().webhook.is_some());
}

#[test]
fn it_clears_up_when_no_one_taps_and_when_it_is_interrupted() {
    let test = on_telegram();
    let found = test.read_table(test.spawn("0"));
    assert!(
        found[0].contains("no tap came") && found[3].contains("Cannot reach https://127.0.0.1:9/play/"),
        "{found:#?}"
    );
    #[cfg(unix)]
    {
        let doctor = test.spawn("60");
        doctor.wait_for_log("Now tap");
        doctor.signal("INT");
        assert_eq!(test.read_table(doctor), ["not tried the rest: you interrupted it"]);
    }
    assert!(test.showing().is_empty());
    let (status, output) = test.setup.with("MAHBOUSA_OWNERS", "discord:1").run(&["doctor", "--live"]);
    assert!(status == Some(1) && output.contains("/start id"), "{output}");
}
