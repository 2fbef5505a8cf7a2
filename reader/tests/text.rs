//! Text as people save it gives the clean table, or a message that names the cause.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::{answer_to, listing, notes, read};
use descent::math::random::{Seed, Stream};
use serde_json::json;

const CLEAN: &str = "shoe,height,club\n36.5,158,yes\n38,1630,no\n41,172.25,yes\n43,180,no\n";
const TABLE: &str = "shoe,height,club:no:yes;36.5,158,yes;38,1630,no;41,172.25,yes;43,180,no";

#[test]
fn untidy_files_read_as_the_clean_one() {
    let german = CLEAN.replace(',', ";").replace('.', ",");
    let variants = [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', "   "),
        CLEAN.replace(',', " , "),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace('\n', "\n\n,,\n"),
        CLEAN.replace("1630", "\"1,630\""),
        CLEAN.replace("1630", "1\u{202f}630"),
        CLEAN.replace("1630", "1.63e3"),
        CLEAN.replacen("172.25,yes", "172.25,\u{a0}YES ", 1),
        CLEAN.replace("36.5", "\"36,5\"").replace("172.25", "\"172,25\""),
        CLEAN.replace("36.5", "\"36,5\""),
        CLEAN.replace("158", "158 cm").replace("180", "180 cm"),
        CLEAN.replacen("club\n", "club\nEU,cm,\n", 1),
        CLEAN.replacen("41,", "shoe,height,club\n41,", 1),
        CLEAN.lines().map(|line| format!(",{line}\n")).collect(),
        CLEAN.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\", \""))).collect(),
        format!("\u{feff}{CLEAN}"),
        format!("```csv\n{CLEAN}```\n"),
        CLEAN.replace("36.5", "３６．５").replacen("172.25,yes", "172.25,ｙｅｓ.", 1),
        CLEAN.replacen("club\n", "club\n,cm,\n", 1),
        format!("Class 7b\n{CLEAN}"),
        format!("Class 7b, spring,,\nTaken:,3 May,\nYear,2024,\n,,\n{CLEAN}"),
        format!("# measured twice\n{CLEAN}Total,2140.25,\n\nSource: our class\n"),
        format!("{CLEAN}Class average,535.06,\nHighest,1630,\n"),
        format!("{CLEAN}158.5,2140.25,\n"),
        format!("{CLEAN}Mean,535.06\nMax,1630\nMin,158\n"),
        CLEAN.replacen("club\n", "club\nMax marks,2000,\n", 1),
        CLEAN.replacen("172.25,yes", "172.25,Y", 1).replacen("180,no", "180,N", 1),
        CLEAN.replace("158", "158 / 2000").replace("180", "180 / 2000"),
        "Name,shoe,height,club,contact\nA B,36.5,158,yes,a@b.example\nC D,38,1630,no,\nE F,41,172.25,yes,\nMax,43,180,no,\n".into(),
        german.clone(),
        german.replace("1630", "1.630"),
        format!("sep=;\n{german}"),
        format!("\u{feff}Heights, 2024\r\n\r\n{german};;\r\nMittelwert;535,06;\r\n"),
        german.replace(';', "\t"),
    ];
    for text in variants {
        assert_eq!(read(&text).as_deref(), Ok(TABLE), "{text:?}");
    }
    let unicode = format!("\u{feff}{}", CLEAN.replace(',', "\t"));
    assert_eq!(
        read(unicode.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).as_deref(),
        Ok(TABLE)
    );
    assert_eq!(
        read(unicode.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()).as_deref(),
        Ok(TABLE)
    );
}

#[test]
fn each_odd_table_reads_as_a_person_would_read_it() {
    for (text, table) in [
        (&b"Schuhgr\xf6\xdfe;Gr\xf6\xdfe\n36,5;158\n38;163"[..], "Schuhgröße,Größe;36.5,158;38,163"),
        ("身長,体重\n158,50\n163,55".as_bytes(), "身長,体重;158,50;163,55"),
        (b"36,5;158\n38;163", "column 1,column 2;36.5,158;38,163"),
        (b"x,x,\n1,2,3\n4,5,6", "x,x (2),column 3;1,2,3;4,5,6"),
        (b"\"first\nline\",note\n1,\"a,\nb\"\n2,c", "first line,note:a%2C b:c;1,a%2C b;2,c"),
        (b"a,b\n1,NA\n#DIV/0!,4\n,5\n7,8", "a,b;1,;,4;,5;7,8"),
        (b"a,b\nabout 1,9\n2,4\n3,1200-", "a,b;,9;2,4;3,-1200"),
        ("k,y\ncafé,1\ncafe\u{301},2".as_bytes(), "k:café,y;café,1;café,2"),
        (b"a,b\n1,\n2,4\n3,5", "a,b;1,;2,4;3,5"),
        (b"a,b\n1,9\n2,absent\n3,5\n4,6", "a,b;1,9;2,;3,5;4,6"),
        (b"n,b\n1,9\n2,8\n3+,5\n3+,6\n1,2", "n:1:2:3+,b;1,9;2,8;3+,5;3+,6;1,2"),
        ("cost,share\n\"$1,200.50\",5%\n($30),7.5%\n−$2,9%".as_bytes(), "cost,share;1200.5,5;-30,7.5;-2,9"),
        (b"a,b\n\"12,34,567\",1\n1'234,2", "a,b;1234567,1;1234,2"),
        (
            b"country,2019,2020\nPeru,31.5,33\nChile,19,19.5",
            "country:Chile:Peru,2019,2020;Peru,31.5,33;Chile,19,19.5",
        ),
        (b",x\n0,5\n1,7", "column 1,x;0,5;1,7"),
        (b"g,y\nAA,1\nAa,2\naa,3", "g:AA:Aa:aa,y;AA,1;Aa,2;aa,3"),
        (b"g,y\nhigh,1\nNone,2\nlow,3", "g:None:low:high,y;high,1;None,2;low,3"),
        (b"g,y\nweek 10,1\nweek 2,2", "g:week 2:week 10,y;week 10,1;week 2,2"),
        (b"g,y\naverage,1\ngood,2\naverage,3", "g:average:good,y;average,1;good,2;average,3"),
        (b"a,b\nred,cat\nblue,dog\nred,dog", "a:blue:red,b:cat:dog;red,cat;blue,dog;red,dog"),
        (b"red,cat\nblue,cat\nred,dog", "column 1:blue:red,column 2:cat:dog;red,cat;blue,cat;red,dog"),
        (b"Shoe:,Height:\n36,158\n38,163", "Shoe%3A,Height%3A;36,158;38,163"),
        (b"g,y\nB,1\nA,2\nA*,3\nB+,4", "g:A*:A:B+:B,y;B,1;A,2;A*,3;B+,4"),
        (b"g,y\n+,1\n-,2\n+,4", "g:+:-,y;+,1;-,2;+,4"),
        (b"g,y\ngood,1\ngood,5\naverage,2\naverage,3", "g:average:good,y;good,1;good,5;average,2;average,3"),
        (b"t,0,10,20,30\nheat,90,81,74,68", "t,heat;0,90;10,81;20,74;30,68"),
        (b"\"a\" \"b\"\n\"1\" 5 6\n\"2\" 7 8\n\"3\" 9 1", "row,a,b;1,5,6;2,7,8;3,9,1"),
        (b"x,y\n1,1\n2,1\n3,2\n4,4\n5,8", "x,y;1,1;2,1;3,2;4,4;5,8"),
        (b"height\n158\n163.5", "height;158;163.5"),
        (b"tags,y\na;b,1\nc;d,2", "tags:a%3Bb:c%3Bd,y;a%3Bb,1;c%3Bd,2"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(table));
    }
}

#[test]
fn what_was_assumed_is_said() {
    let said = notes(
        "Class 7b\nid;date;shoe;club\n1;3.5.2024;36,5;Yes\n2;4.5.2024;NA;yes\n3;5.5.2024;38;no\n4;6.5.2024;ill;no\n5;7.5.2024;40;no",
    );
    for words in [
        "semicolons",
        "decimal mark is a comma",
        "Left out line 1",
        "“Yes”, “yes”",
        "“id” names the rows",
        "“date” holds dates",
        "“ill” on line 6",
        "2 rows with a missing value",
    ] {
        assert!(said.contains(words), "{said} does not say {words}");
    }
}

#[test]
fn what_may_be_a_slip_is_pointed_out() {
    let said = notes("g,y\nEU,158\nNA,1.65\nEU,170\nTotal,181\nEU,164\nAS,175\nAS,160");
    for words in
        ["“NA” on line 3 of “g” counts as missing", "“Total” on line 5", "“1.65” on line 3 of “y” is far"]
    {
        assert!(said.contains(words), "{said} does not say {words}");
    }
    let kept = |asked| listing(answer_to(b"name,g,y\nA,NA,1\nB,EU,2", asked)).unwrap();
    assert_eq!(kept(json!({ "kinds": ["category", "exact"] })), "name:A:B,g:EU:NA,y;A,NA,1;B,EU,2");
    assert_eq!(kept(json!({ "target": "name" })), "name:A:B,g:EU,y;A,,1;B,EU,2");
}

#[test]
fn what_is_truly_ambiguous_is_asked_and_can_be_answered() {
    for (text, question, answer, table) in [
        (
            "a\tb\n1,234\t5\n2,500\t6",
            "“1,234” on line 2 of “a” mean 1234 or 1.234",
            json!({ "decimal": "," }),
            "a,b;1.234,5;2.5,6",
        ),
        ("a;b\n1.234;5\n2.500;6", "mean 1.234 or 1234", json!({ "decimal": "." }), "a,b;1.234,5;2.5,6"),
        (
            "height\n1,58\n1,63",
            "two numbers, or one with a decimal comma",
            json!({ "separator": "none" }),
            "height;1.58;1.63",
        ),
        (
            "a,b\n1.7 m,1\n170 cm,2",
            "“170 cm” on line 3 of “a” is not in the same unit as “1.7 m”",
            json!({ "kinds": ["category"] }),
            "a:1.7 m:170 cm,b;1.7 m,1;170 cm,2",
        ),
    ] {
        assert!(read(text).unwrap_err().contains(question), "{:?}", read(text));
        assert_eq!(listing(answer_to(text.as_bytes(), answer)).as_deref(), Ok(table));
    }
}

#[test]
fn what_cannot_be_read_names_the_cause() {
    for (text, cause) in [
        (&b" \n\n"[..], "empty"),
        (b"a,b\n", "no rows"),
        (b"shoe,height\r\n36,158\r\n\r\n36,5,160\r\n", "Line 4 has 3 cells, but the header has 2"),
        (b"a,b\n1,\"x\n2,y\n3,z\n", "Line 2 opens a quote"),
        (b"a,b\n1,1e400\n2,3", "beyond ±10¹²"),
        (b"%PDF-1.7", "not a table"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a table"),
        (b"\xd0\xcf\x11\xe0....", "old .xls"),
        (b"[{\"a\":1}]", "not a Descent project"),
    ] {
        assert!(read(text).is_err_and(|why| why.contains(cause)), "{cause}: {:?}", read(text));
    }
}

#[test]
fn the_limits_are_as_stated() {
    let rows = |count: usize| format!("a,b\n{}", "1,2\n3,5\n".repeat(count / 2));
    assert_eq!(answer_to(rows(250_000).as_bytes(), json!({})).reply["rows"], 250_000);
    assert!(read(rows(250_002)).unwrap_err().contains("250,000 rows"));
    let columns = |count: usize| ["1.5", "2.5"].map(|cell| vec![cell; count].join(",")).join("\n");
    assert!(read(columns(250)).is_ok());
    assert!(read(columns(251)).unwrap_err().contains("250 columns"));
    assert!(descent_reader::limits::check_size("a.csv", 65 << 20).unwrap_err().contains("64 MB"));
}

#[test]
fn no_jumble_of_pieces_panics_or_makes_a_listing_that_cannot_be_read_back() {
    let pieces = [
        ",", ",", ";", "\t", "\n", "\n", "\r\n", "\"", " ", "1", "2,5", "1.234", "-", "e", "NA", "a", "A",
        "é", "%", "$", "(", ")", ":", "Total", "# ", "sep=", "2020", "@", ".",
    ];
    let mut random = Seed(9).stream(Stream::Data);
    for _ in 0..20_000 {
        let text: String = (0..random.below(40)).map(|_| pieces[random.below(pieces.len())]).collect();
        let outcome = std::panic::catch_unwind(|| read(&text)).unwrap_or_else(|_| panic!("{text:?}"));
        if let Ok(listing) = outcome {
            let table = descent::data::listing::read(&listing, ';')
                .unwrap_or_else(|| panic!("{text:?} gives {listing}"));
            assert_eq!(descent::data::listing::write(&table, usize::MAX), Some(listing), "{text:?}");
        }
    }
}

#[test]
fn times_can_be_read_as_numbers() {
    let as_numbers = |cells: [&str; 5]| {
        let rows = cells.iter().zip(1..).map(|(cell, age)| format!("{age};{cell}\n"));
        let text = format!("age;mile\n{}", rows.collect::<String>());
        listing(answer_to(text.as_bytes(), json!({ "kinds": ["number", "number"] }))).unwrap()
    };
    let times = ["4:35", "59:07,25", "1:02:10.5", "4:75", "0:09"];
    assert_eq!(as_numbers(times), "age,mile;1,275;2,3547.25;3,3730.5;4,;5,9");
    assert_eq!(as_numbers(["7:30", "8", "6", "9", "7"]), "age,mile;1,;2,8;3,6;4,9;5,7");
    assert!(notes("age,mile\n11,7:35\n12,6:50\n14,6:02").contains("read the column as a number"));
}
