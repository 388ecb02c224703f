use std::io;

use super::*;

fn lines(bytes: impl Into<Vec<u8>>) -> Lines {
    Lines::new(io::Cursor::new(bytes.into())).unwrap()
}

fn encoded(text: &str, label: &str) -> Vec<u8> {
    label.parse::<Encoding>().unwrap().0.encode(text).0.into_owned()
}

/// The last line, and all warnings.
fn last(mut lines: Lines) -> (String, String) {
    (lines.by_ref().last().unwrap().text.unwrap(), lines.take_warnings().concat())
}

#[test]
fn every_form_of_unicode_and_line_end_reads_alike() {
    let entries = |lines: Lines| -> Vec<_> {
        lines.entries().map(|line| (line.number, line.text.unwrap())).collect()
    };
    let expected = [(1, "Réti".to_owned()), (4, "last".to_owned())];
    for end in ["\n", "\r\n", "\r"] {
        let text = format!(" Réti {end}{end}# note{end}last");
        let marked = format!("\u{FEFF}{text}");
        assert_eq!(entries(lines(&*text)), expected);
        assert_eq!(entries(lines(&*marked)), expected);
        let orders: [(_, fn(u16) -> _); 2] =
            [("utf-16le", u16::to_le_bytes), ("utf-16be", u16::to_be_bytes)];
        for (label, order) in orders {
            let wide = |text: &str| lines(Vec::from_iter(text.encode_utf16().flat_map(order)));
            assert_eq!(entries(wide(&marked)), expected);
            assert_eq!(entries(wide(&text).in_encoding(label.parse().ok())), expected);
            let unnamed: Vec<_> = wide(&text).map(|line| line.text.unwrap_err()).collect();
            assert!(matches!(&unnamed[..], [fault] if fault.to_string().contains(label)));
        }
    }
}

#[test]
fn a_legacy_encoding_is_found_and_told_however_late_it_shows() {
    for (text, label) in [
        ("Réti gegen Grünfeld", "windows-1252"),
        ("Первенство города по шахматам", "windows-1251"),
        ("市民囲碁大会の決勝です", "Shift_JIS"),
        ("城市围棋比赛第一轮", "GBK"),
    ] {
        let file = format!("{}{text}", "plain\n".repeat(100_000));
        let (read, warning) = last(lines(encoded(&file, label)));
        assert!(read == text && warning.contains(label), "{read}: {warning}");
    }
}

#[test]
fn a_bom_beats_the_user_who_beats_the_file() {
    let [given, declared] = ["koi8-r", "windows-1251"].map(|label| label.parse().unwrap());
    for (bytes, given) in [
        (Vec::from("\u{FEFF}ход"), Some(given)),
        (encoded("ход", "koi8-r"), Some(given)),
        (encoded("ход", "windows-1251"), None),
    ] {
        let mut lines = lines(bytes).in_encoding(given);
        lines.declare(declared);
        assert_eq!(last(lines), ("ход".to_owned(), String::new()));
    }
}

#[test]
fn bytes_that_do_not_fit_the_encoding_are_told() {
    let (read, warning) = last(lines(*b"a\nR\xE9ti").in_encoding(Some(Encoding::UTF_8)));
    assert!(read == "R\u{FFFD}ti" && warning.contains("line 2"), "{read}: {warning}");
}

#[test]
fn a_packed_file_is_named() {
    let fault = Lines::new(&b"\x1F\x8B\x08\0\0\0"[..]).err().unwrap();
    assert!(fault.to_string().contains("gunzip"));
}

#[test]
fn the_lines_after_an_overlong_one_are_still_read() {
    let lines = lines(format!("{}\nnext", "x".repeat(MAX_LINE_BYTES + 1)));
    let texts: Vec<_> = lines.map(|line| line.text.unwrap_or_else(|e| e.to_string())).collect();
    assert_eq!(texts, ["the line is longer than 1048576 bytes", "next"]);
}

#[test]
fn an_endless_line_is_refused() {
    let lines: Vec<_> = Lines::new(io::repeat(b'x')).unwrap().collect();
    assert_eq!(lines.len(), 1);
    assert!(lines[0].text.clone().unwrap_err().to_string().contains("longer than"));
}

#[test]
fn quoting_disarms_and_cuts() {
    assert_eq!(quoted("a\x1b[2J"), r"'a\u{1b}[2J'");
    assert_eq!(quoted(&"é".repeat(500)), format!("'{}...'", "é".repeat(100)));
}
