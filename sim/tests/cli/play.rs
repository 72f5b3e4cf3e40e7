//! The server of `sim play` and `sim hint`, with no browser. `web/page/tests` drives the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{Sandbox, number};

const JSON: &str = "Content-Type: application/json\r\n";

/// A running `sim play`, which ends with the test.
struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(sandbox: &Sandbox, flags: &str) -> Self {
        Self::of(sandbox, &format!("play --seed 1 {flags}"))
    }

    fn of(sandbox: &Sandbox, line: &str) -> Self {
        let mut command = sandbox.command(&format!("{line} --port 0 --no-open"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut server = Self { child, host: String::new() };
        let url = BufReader::new(server.child.stdout.take().unwrap()).lines().next().unwrap();
        let url = url.unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        server.host = format!("127.0.0.1:{port}");
        server
    }

    /// The status and the body of the response to some bytes.
    fn exchange(&self, request: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        // A server that has not read the whole request may reset the connection after answering.
        _ = stream.read_to_string(&mut response);
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    }

    fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (host, length) = (&self.host, body.len());
        self.exchange(&format!(
            "{line} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\
             {headers}Content-Length: {length}\r\n\r\n{body}"
        ))
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), "", "")
    }

    fn post(&self, path: &str, body: Value) -> (u16, Value) {
        let (status, body) = self.send(&format!("POST {path}"), JSON, &body.to_string());
        (status, serde_json::from_str(&body).unwrap())
    }

    /// The address of a new classic game.
    fn new_game(&self, players: Value) -> String {
        let (status, view) = self.post("/games", json!({"rules": "classic", "players": players}));
        assert_eq!(status, 200, "{view}");
        format!("/games/{}", view["id"].as_str().unwrap())
    }

    /// Pops until a person has to choose or the game is over, and gives the pops so far.
    fn pop_on(&self, game: &str) -> (usize, Value) {
        for after in 0.. {
            let (status, view) = self.post(game, json!({"after": after, "action": "pop"}));
            assert_eq!(status, 200, "{view}");
            if !view["prompt"].is_null() || !view["review"].is_null() {
                return (after + view["moments"].as_array().unwrap().len(), view);
            }
        }
        unreachable!()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn a_game_between_bots_is_the_one_that_its_seed_gives() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let game = server.new_game(json!(["random", "random"]));
    let (pops, _) = server.pop_on(&game);
    assert_eq!(server.post(&game, json!({"after": pops, "action": "pop"})).0, 422);

    let (_, record) = server.get(&format!("{game}/trouble-game.json"));
    std::fs::write(sandbox.path("saved.json"), record).unwrap();
    assert_eq!(
        sandbox.rows("replay saved.json"),
        sandbox.rows("replay --bots random,random --seed 1")
    );
    assert!(server.get(&format!("{game}/trouble-game.html")).1.contains("\"verdict\""));
}

#[test]
fn a_game_at_the_cap_ends_with_no_winner() {
    let server = Server::start(&Sandbox::new(), "--max-pops 5");
    let (pops, view) = server.pop_on(&server.new_game(json!(["random", "greedy"])));
    assert_eq!(pops, 5);
    assert!(view["review"]["verdict"].as_str().unwrap().starts_with("Nobody"));
}

#[test]
fn other_sites_are_refused() {
    let server = Server::start(&Sandbox::new(), "");
    let with_host = |host: &str| {
        server
            .exchange(&format!("GET /menu HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"))
            .0
    };
    assert_eq!(with_host("localhost:9"), 200);
    for host in ["site.example", "localhost.site.example", "site.example@localhost", ""] {
        assert_eq!(with_host(host), 403, "{host}");
    }
    let order = r#"{"rules": "classic", "players": [null, null]}"#;
    let from =
        |origin: &str| server.send("POST /games", &format!("{JSON}Origin: {origin}\r\n"), order).0;
    assert_eq!(from(&format!("http://{}", server.host)), 200);
    for origin in ["http://site.example", "http://127.0.0.1:9", "null"] {
        assert_eq!(from(origin), 403, "{origin}");
    }
    assert_eq!(server.send("POST /games", "Content-Type: text/plain\r\n", order).0, 415);
    assert_eq!(
        server.send("POST /games", "Content-Type: Application/JSON ; a=b\r\n", order).0,
        200
    );
    assert_eq!(server.send("GET /play.js", "Sec-Fetch-Site: cross-site\r\n", "").0, 403);
}

#[test]
fn a_request_picks_only_from_what_the_command_line_offered() {
    let sandbox = Sandbox::new();
    for name in ["given.toml", "secret.toml"] {
        std::fs::write(sandbox.path(name), "pegs = 2").unwrap();
    }
    let server = Server::start(&sandbox, "--rules given.toml --bots expectimax:depth=0");
    let start =
        |rules, bot| server.post("/games", json!({"rules": rules, "players": [null, bot]})).0;
    assert_eq!(start("given", "expectimax:depth=0"), 200);
    assert_eq!(start("2024", "greedy"), 200);
    assert_eq!(start("secret.toml", "greedy"), 422);
    assert_eq!(start("classic", "expectimax:depth=4"), 422);
    for path in ["/secret.toml", "/../secret.toml", "/games/secret.toml"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
}

#[test]
fn a_bad_request_gets_an_error_and_the_game_goes_on() {
    let server = Server::start(&Sandbox::new(), "");
    let game = server.new_game(json!([null, null]));
    let (after, _) = server.pop_on(&game);
    let before = server.get(&game);
    let _silent = TcpStream::connect(&server.host).unwrap();

    let line = format!("POST {game}");
    assert_eq!(server.exchange("nonsense\r\n\r\n").0, 400);
    assert_eq!(server.send(&line, JSON, "{").0, 400);
    assert_eq!(server.send(&line, JSON, &" ".repeat(17_000)).0, 413);
    let with_cookie = |size| format!("Cookie: {}\r\n", "c".repeat(size));
    assert_eq!(
        [65_000, 65_600].map(|n| server.send("GET /menu", &with_cookie(n), "").0),
        [200, 431]
    );
    let chunked = format!(
        "{line} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{JSON}\
         Transfer-Encoding: chunked\r\n\r\n5000\r\n{}\r\n0\r\n\r\n",
        " ".repeat(0x5000)
    );
    assert_eq!(server.exchange(&chunked).0, 413);
    for (status, body) in [
        (400, json!({"after": after, "action": {"choose": -1}})),
        (409, json!({"after": after + 1, "action": {"choose": 0}})),
        (422, json!({"after": after, "action": {"choose": 8}})),
        (422, json!({"after": after, "action": "pop"})),
        (422, json!({"after": after, "action": {"move": {"from": "h9", "to": "t999"}}})),
    ] {
        assert_eq!(server.post(&game, body.clone()).0, status, "{body}");
    }
    for order in [
        json!({"rules": "classic", "players": [null]}),
        json!({"rules": "classic", "players": [null, null, null, null, null]}),
        json!({"rules": "classic", "players": [null, null], "changes": {"track": "30"}}),
        json!({"rules": "classic", "players": [null, null], "changes": {"base": "x.toml"}}),
    ] {
        assert_eq!(server.post("/games", order.clone()).0, 422, "{order}");
    }

    assert_eq!(server.get(&game), before);
    assert_eq!(server.post(&game, json!({"after": after, "action": {"choose": 0}})).0, 200);
}

#[test]
fn a_refusal_of_house_rules_names_its_setting_and_has_no_markup() {
    let server = Server::start(&Sandbox::new(), "");
    for (setting, changes, words) in [
        ("power_die", json!({"power_die": "hose"}), "This takes a list of up to 12"),
        ("power_die", json!({"power_die": "shield"}), "no peg would ever move"),
        ("safe_spaces", json!({"safe_spaces": "9"}), "ends at offset 6"),
        ("last_six_lost", json!({"last_six_lost": "true", "max_extra_pops": "0"}), "every six"),
        ("teams", json!({"teams": "true"}), "needs four players"),
        ("seat3.tries", json!({"seat3.tries": "2"}), "is for player 3"),
        ("stuck.entry_rolls", json!({"stuck.entry_rolls": "7"}), "no peg could come out"),
        ("slides", json!({"slides": "2+3, 5-1"}), "ends on the slide"),
        ("opening", json!({"opening": "h,h,h,x/h,h,h,h"}), "“x”"),
        ("opening", json!({"opening": "h/h/h", "pegs": "1"}), "3 players, and 2 are seated"),
    ] {
        let order = json!({"rules": "classic", "players": [null, null], "changes": changes});
        let (_, answer) = server.post("/games", order);
        let message = answer["error"].as_str().unwrap();
        assert!(message.contains(words) && !message.contains('`'), "{answer}");
        assert_eq!(answer["setting"], setting);
    }
}

#[test]
fn one_game_too_many_closes_the_one_left_alone_longest() {
    let server = Server::start(&Sandbox::new(), "");
    let games: Vec<String> = (0..32).map(|_| server.new_game(json!([null, null]))).collect();
    assert_eq!(server.get(&games[0]).0, 200);
    server.new_game(json!([null, null]));
    assert_eq!([0, 1, 2].map(|index| server.get(&games[index]).0), [200, 404, 200]);
}

#[test]
fn a_port_that_is_taken_is_refused() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Sandbox::new().refuses(&format!("play --no-open --port {port}"), "--port 0 finds a free one");
}

#[test]
fn a_game_from_a_position_is_saved_with_its_start() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let start = "h,h,3,f4/h,h,h,2 turn=2 shield=1";
    let order = json!({"rules": "2024", "players": [null, "random"], "start": start, "pop": "2"});
    let game = format!("/games/{}", server.post("/games", order).1["id"].as_str().unwrap());
    assert_eq!(server.post(&game, json!({"after": 0, "action": "pop"})).0, 200);

    let (_, record) = server.get(&format!("{game}/trouble-game.json"));
    std::fs::write(sandbox.path("saved.json"), &record).unwrap();
    assert_eq!(sandbox.rows("replay saved.json")[0]["result"], "h,h,3,f4/h,h,h,4 shield=1");
    assert!(sandbox.stdout("replay saved.json").contains(&format!("From {start}")));
    assert!(record.contains("\"version\": 2"), "{record}");
    for (changed, reason) in [
        ("h,h,4,f4/h,h,h,2 turn=2 shield=1", "the start changed"),
        ("h,h,h,h/h,h,h,h/h,h,h,h", "start: the position lists 3 players"),
    ] {
        std::fs::write(sandbox.path("changed.json"), record.replace(start, changed)).unwrap();
        sandbox.refuses("replay changed.json", reason);
    }
}

#[test]
fn pegs_on_the_page_get_the_hint_that_their_notation_gets() {
    let sandbox = Sandbox::new();
    let server = Server::of(&sandbox, "hint --rules warp");
    let ask = |red: [&str; 4], blue: [&str; 4]| {
        let start = json!({"pegs": [red, blue], "turn": 1, "shield": null, "extra": 1, "tries": 0});
        server.post(
            "/hints",
            json!({"rules": "warp", "players": [null, null], "start": start, "pop": "4"}),
        )
    };
    let (_, view) = ask(["h0", "h0", "t6", "f0.4"], ["h1", "h1", "t16", "t0"]);
    let position = "h,h,6,f4/h,h,2,14 turn=2 extra=1";
    assert_eq!(view["moments"][0]["position"], position);
    let best = &view["prompt"]["options"][view["prompt"]["best"].as_u64().unwrap() as usize];
    let row = &sandbox.rows(&format!("hint --rules warp --position '{position}' --pop 4"))[0];
    assert_eq!(best["result"], row["result"]);
    assert!((best["chance"].as_f64().unwrap() - number(row, "win_chance")).abs() < 1e-5);

    for (red, reason) in [
        (["h0", "h0", "t6", "t20"], "both ends"),
        (["f0.1", "f0.2", "f0.3", "f0.4"], "Red would have won"),
        (["h0", "h0", "h0", "f1.1"], "its own finish"),
        (["h0", "h0", "t3", "t3"], "holds one peg"),
    ] {
        let (status, answer) = ask(red, ["h1"; 4]);
        assert!(status == 422 && answer["error"].as_str().unwrap().contains(reason), "{answer}");
    }
}
