//! Seeded mutations of links, formulas, tables and projects. Each must give a sound figure or a sentence.
//! `FUZZ=100 cargo test --test lab fuzz` tries a hundred times as many.

use std::panic::{AssertUnwindSafe, catch_unwind};

use descent::figures::{self, Session};
use descent::math::formula::Formula;
use descent::math::random::{Random, Seed, Stream};
use descent::playback::Goal;
use serde_json::{Value, json};

use super::inspect::assert_sound;
use super::{Page, common};

const NUMBERS: &str = "0 -0 1 2 -1 3 7 0.5 1e12 -1e12 1e13 1e-12 1e-300 1e308 1e999 4294967296 18446744073709551616 NaN inf 1/0 .";

/// `words` are pieces of the language that is being mangled.
fn mutated(sample: &[u8], words: &[&str], random: &mut Random) -> Vec<u8> {
    let (mut bytes, numbers) = (sample.to_vec(), NUMBERS.split(' ').collect::<Vec<_>>());
    for _ in 0..=random.below(4) {
        let at = random.below(bytes.len() + 1);
        let end = bytes.len().min(at + random.below(9));
        let is_numeric = |byte: &&u8| b"0123456789.".contains(byte);
        let number = (at..bytes.len()).find(|&at| bytes[at].is_ascii_digit());
        let (range, new) = match (random.below(7), number) {
            (0..=2, Some(at)) => (
                at..at + bytes[at..].iter().take_while(is_numeric).count(),
                numbers[random.below(numbers.len())].into(),
            ),
            (3, _) => (at..end, Vec::new()),
            (4, _) => (at..at, bytes[at..end].repeat(1 + random.below(3))),
            (5, _) => (at..end.min(at + 1), vec![random.below(256) as u8]),
            _ => (at..at, words[random.below(words.len())].into()),
        };
        bytes.splice(range, new);
    }
    bytes
}

/// `case` makes an input, which `check` must not panic on.
fn fuzz(rounds: usize, case: &dyn Fn(&mut Random) -> (String, Vec<u8>), check: &dyn Fn(&str, &[u8])) {
    let effort: u32 = std::env::var("FUZZ").map_or(1, |times| times.parse().unwrap());
    let mut random = Seed(effort).stream(Stream::Data);
    let failures: Vec<String> = (0..rounds * effort as usize)
        .map(|_| case(&mut random))
        .filter(|(figure, bytes)| catch_unwind(AssertUnwindSafe(|| check(figure, bytes))).is_err())
        .map(|(figure, bytes)| format!("{figure} {}", bytes.escape_ascii()))
        .take(30)
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Sound at its start, and after a little of its run.
fn assert_runs(session: &mut Session) {
    // A table may name a class so, and then that is rightly shown.
    let is_quoting =
        ["NaN", "inf"].iter().any(|word| session.own_table().is_some_and(|table| table.contains(word)));
    let check = |session: &Session| {
        if is_quoting { _ = super::inspect::pictures(session) } else { assert_sound(session) }
    };
    check(session);
    session.aim(Goal::Step(session.heading_for().clamp(7, 40)));
    session.settle();
    check(session);
}

fn check_link(figure: &str, link: &[u8]) {
    let open = |link: &str| Session::open(figures::find(figure).unwrap(), link, &common::shelf()).unwrap();
    let mut session = open(&String::from_utf8_lossy(link));
    assert_runs(&mut session);
    let mut again = open(&session.run().link());
    again.settle();
    assert_eq!(again.state().get("model").to_string(), session.state().get("model").to_string());
}

fn check_file(figure: &str, bytes: &[u8]) {
    let mut page = Page::new(figure);
    match page.load(bytes, json!({})) {
        Ok(_) => assert_runs(&mut page.0),
        Err(why) => assert!(why.len() > 12 && why.ends_with(['.', '?']), "{why}"),
    }
}

#[test]
fn links() {
    let saved: Value = serde_json::from_str(include_str!("../fixtures/links.json")).unwrap();
    let words = [
        "&",
        "=",
        ";",
        ",",
        "%",
        "%00",
        "%E2%88",
        "é",
        "&e=0c",
        "&e=0a1,2,1",
        ";2r0",
        ";3h0,1,2",
        ";0m0,,",
        "&data=drawn",
        "&table=a,b;1,2;3,5",
        "&table=@x",
    ];
    let case = |random: &mut Random| {
        let sample = &saved[random.below(saved.as_array().unwrap().len())];
        let spec = figures::find(sample["figure"].as_str().unwrap()).unwrap();
        let param = &spec.params[random.below(spec.params.len())];
        let link = format!(
            "{}&{}={}&e={}h{},1,2",
            sample["link"].as_str().unwrap(),
            param.key,
            param.default().text(),
            random.below(7),
            random.below(4)
        );
        (spec.id.into(), mutated(link.as_bytes(), &words, random))
    };
    fuzz(250, &case, &check_link);
}

#[test]
fn formulas() {
    let samples = [
        "x^2 + 3*sin(2x)",
        "(1 - x)^2 + 100(y - x^2)^2",
        "exp(-x²) / sqrt(abs(y) + 1e-3)",
        "ln(x) − π·tanh(x**3)",
    ];
    let words = ["(", ")", "^", "-", "/", "x", "y", "e", "ln(x)", "exp(", "^x", "²", "/0", " "];
    let case = |random: &mut Random| {
        (
            ["descent-1d", "ball"][random.below(2)].into(),
            mutated(samples[random.below(samples.len())].as_bytes(), &words, random),
        )
    };
    fuzz(20_000, &case, &|_, text| match Formula::parse(&String::from_utf8_lossy(text)) {
        Ok(formula) => _ = formula.at([0.3, -2.0]),
        Err(why) => assert!(why.contains("formula") && why.ends_with('.'), "{why}"),
    });
    fuzz(80, &case, &|figure, text| {
        check_link(
            figure,
            format!("formula={}", figures::link::encode(&String::from_utf8_lossy(text))).as_bytes(),
        )
    });
}

#[test]
fn tables() {
    let samples = [
        "x,y,kind\n1,2.5,a\n2,3.5,b\n4,1,a\n7,8,b\n5,5,a\n",
        "\u{feff}Klasse 7\r\n\r\nName;Schuh;Größe\r\nA;36,5;158\r\nB;38;162,5\r\nC;NA;170\r\nD;41;1.171,5\r\nMittel;38,5;165\r\n",
        "dose\tkilled\tof\n1.69\t6\t59\n1.72\t13\t60\n1.86\t61\t62\n",
        "\"a, b\",price,share\n\"1\n2\",$1,5%\n3,\"$1,200\",(7%)\n4,$9,8%\n",
        "1 2\n3  5\n4 9e2\n",
    ];
    let words = [
        ",", ";", "\t", "\n", "\r", "\"", "\"\"", "NA", "-", "%", "€", ":", "@", "#", "\0", "sep=;\n",
        "\u{feff}", "\n\n", "<b>",
    ];
    let takers: Vec<&str> =
        figures::all().filter(|spec| spec.takes().is_some()).map(|spec| spec.id).collect();
    let case = |random: &mut Random| {
        (
            takers[random.below(takers.len())].into(),
            mutated(samples[random.below(samples.len())].as_bytes(), &words, random),
        )
    };
    fuzz(250, &case, &check_file);
}

#[test]
fn projects() {
    let linked = r#"{"descent":"project","version":1,"figure":"lab","link":"v=1&model=linear&data=own&table=a,b;1,2;3,5;4,9&step=4","runs":[["a"]],"columns":[]}"#;
    let samples = [include_str!("../fixtures/project-1.json"), linked];
    let words = [
        "null",
        "null,",
        "[]",
        "[],",
        "{}",
        "\"\"",
        "\"a\",",
        "\\u0000",
        "&model=lda",
        "&target=a",
        "%2C",
        ":",
        "@",
    ];
    let case = |random: &mut Random| {
        (
            ["lab", "lab", "peas"][random.below(3)].into(),
            mutated(samples[random.below(2)].as_bytes(), &words, random),
        )
    };
    fuzz(250, &case, &check_file);
}
