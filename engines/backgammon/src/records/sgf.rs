//! The SGF that GNU Backgammon saves. Its analyses are left aside.
//!
//! `W` is White. Points are the letters `a` to `x` from White's 1 point; `y` is the bar, and `z` the tray.

use plywood_core::record::{Note, Record};
use plywood_core::sgf::{Node, Tree, Trees};
use plywood_core::text::{Lines, quoted};
use plywood_core::{InputError, Seat};

use super::sheet::Sheet;
use super::{LENGTH_TAG, POINTS_TAG, Stated};
use crate::Backgammon;
use crate::notation::{check_board, side_of};
use crate::rules::board::{BAR, Board, OFF, opposite};
use crate::rules::position::{Cube, MAX_DOUBLINGS, Phase};

const COLOURS: [&str; 2] = ["W", "B"];
/// Properties of the root, and their tags in `.mat`.
const TAGS: [(&str, &str); 4] =
    [("EV", "Event"), ("DT", "EventDate"), ("PC", "Site"), ("RO", "Round")];

pub fn begins(text: &[u8]) -> bool {
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    text.iter().filter(|byte| !byte.is_ascii_whitespace() && **byte != 0).take(2).eq(b"(;")
}

pub fn stated(lines: Lines) -> Stated {
    let mut stated = Stated::default();
    for Tree { nodes, .. } in Trees::new(lines).flatten() {
        let is_double = |node: &Node| COLOURS.iter().any(|it| node.get(it) == Some("double"));
        stated.has_cube |= !has_rule(&nodes[0], "NoCube");
        stated.is_jacoby |= has_rule(&nodes[0], "Jacoby") && stated.has_cube;
        stated.has_beavers |= nodes.windows(2).any(|pair| pair.iter().all(is_double));
        stated.is_match |= match_info(&nodes[0], "length").is_ok_and(|length| length > 0);
    }
    stated
}

pub fn read(game: &Backgammon, lines: Lines) -> impl Iterator<Item = Result<Record, InputError>> {
    Trees::new(lines).map(move |tree| {
        let (Tree { nodes, warnings }, mut sheet) = (tree?, Sheet::new(game));
        let root = &nodes[0];
        (sheet.record.line, sheet.record.warnings) = (Some(root.line), warnings);
        read_root(&mut sheet, root).map_err(|error| error.at_line(root.line))?;
        // Dice that were rolled, and not played before the game was given up or saved.
        let mut rolled = None;
        for node in &nodes {
            read_node(&mut sheet, node, &mut rolled).map_err(|error| error.at_line(node.line))?;
        }
        if let Some((seat, dice)) = rolled {
            let last = nodes.last().unwrap_or(root).line;
            sheet.roll(seat, dice).map_err(|error| error.at_line(last))?;
        }
        read_result(&mut sheet, root).map_err(|error| error.at_line(root.line))?;
        Ok(sheet.finish())
    })
}

fn has_rule(root: &Node, name: &str) -> bool {
    root.values("RU").flat_map(|rules| rules.split(':')).any(|rule| rule.trim() == name)
}

/// A number of `MI[length:7][game:0][ws:0][bs:0]`, or 0.
fn match_info(root: &Node, key: &str) -> Result<u16, InputError> {
    let value = root.values("MI").find_map(|value| value.strip_prefix(key)?.strip_prefix(':'));
    let text = value.unwrap_or("0").trim();
    text.parse().map_err(|_| InputError::new(format!("MI's {key} cannot be {}", quoted(text))))
}

fn read_root(sheet: &mut Sheet<'_>, root: &Node) -> Result<(), InputError> {
    if root.get("GM").map(str::trim) != Some("6") {
        return Err(InputError::new("this SGF has no GM[6], so it is not of backgammon"));
    }
    let variations = ["Nackgammon", "Hypergammon1", "Hypergammon2", "Hypergammon3"];
    if let Some(name) = variations.into_iter().find(|name| has_rule(root, name)) {
        return Err(InputError::new(format!("the variation {} is not played", quoted(name))));
    }
    for (property, tag) in TAGS {
        root.get(property).map_or(Ok(()), |value| sheet.read_tag(tag, value))?;
    }
    let (length, number) = (match_info(root, "length")?, match_info(root, "game")?);
    if number == 0 {
        sheet.read_tag(LENGTH_TAG, &length.to_string())?;
    }
    sheet.record.round = Some((u32::from(number) + 1).to_string());
    let names = [root.get("PW").unwrap_or("white"), root.get("PB").unwrap_or("black")];
    let points = [match_info(root, "ws")?, match_info(root, "bs")?];
    sheet.seat_players(names, points.map(u64::from), length.into());
    if let Some(score) = &mut sheet.score {
        score.is_crawford = has_rule(root, "CrawfordGame") && score.is_at_match_point();
        if has_rule(root, "NoCube") {
            let warning = "the match had no cube, but is read as one that has";
            sheet.record.warnings.push(warning.to_owned());
        }
    }
    Ok(())
}

fn read_node<'a>(
    sheet: &mut Sheet<'_>,
    node: &'a Node,
    rolled: &mut Option<(Seat, &'a str)>,
) -> Result<(), InputError> {
    if ["AE", "AW", "AB"].iter().any(|name| node.get(name).is_some()) {
        *rolled = None;
        sheet.set_board(read_board(node)?);
    }
    if node.get("CV").is_some() || node.get("CP").is_some() {
        let cube = read_cube(node, sheet.cube().unwrap_or_default())?;
        sheet.set_cube(cube.doublings, cube.owner)?;
    }
    if let Some(dice) = node.get("DI") {
        *rolled = Some((Seat((node.get("PL") == Some("B")).into()), dice));
    }
    for (seat, text) in (0..).zip(COLOURS).filter_map(|(seat, it)| Some((seat, node.get(it)?))) {
        *rolled = None;
        read_move(sheet, Seat(seat), text.trim())?;
    }
    for text in node.values("C") {
        let notes = match sheet.record.moves.last_mut() {
            Some(last) => &mut last.notes,
            None => {
                text.lines().for_each(|line| sheet.read_comment(line));
                continue;
            }
        };
        notes.push(Note::Comment(text.to_owned()));
    }
    Ok(())
}

fn read_move(sheet: &mut Sheet<'_>, seat: Seat, text: &str) -> Result<(), InputError> {
    let is_doubled = sheet.table_for(seat).phase == Phase::Doubled;
    match text {
        "double" if is_doubled => sheet.read_entry(seat, &["Beavers"]),
        "double" if sheet.has_just_beavered() => sheet.read_entry(seat, &["Raccoons"]),
        "double" => sheet.read_entry(seat, &["Doubles"]),
        "take" => sheet.read_entry(seat, &["Takes"]),
        "drop" => sheet.read_entry(seat, &["Drops"]),
        _ => {
            let unreadable = || InputError::new(format!("cannot read {} as a move", quoted(text)));
            let (dice, letters) = text.split_at_checked(2).ok_or_else(unreadable)?;
            let mut words = vec![format!("{dice}:")];
            for step in letters.as_bytes().chunks(2) {
                let end = |index: usize| place(seat, *step.get(index)?);
                let (from, to) = end(0).zip(end(1)).ok_or_else(unreadable)?;
                words.push(format!("{from}/{to}"));
            }
            sheet.read_entry(seat, &Vec::from_iter(words.iter().map(String::as_str)))
        }
    }
}

/// As a seat counts it.
fn place(seat: Seat, letter: u8) -> Option<u8> {
    match letter {
        b'y' => Some(BAR),
        b'z' => Some(OFF),
        b'a'..=b'x' if seat == Seat(0) => Some(letter - b'a' + 1),
        b'a'..=b'x' => Some(opposite(letter - b'a' + 1)),
        _ => None,
    }
}

/// As White sees it. The node must give the whole board, as GNU Backgammon's do.
fn read_board(node: &Node) -> Result<Board, InputError> {
    if node.get("AE") != Some("a:y") {
        return Err(InputError::new("a board that is set up must begin with AE[a:y]"));
    }
    let side = |seat: Seat, property: &str, name: &str| {
        let mut counts = [0_u8; BAR as usize];
        for value in node.values(property).filter(|&value| value != "z") {
            let place = value.parse::<char>().ok().and_then(|it| place(seat, it.try_into().ok()?));
            let refuse = || InputError::new(format!("{} is not a point", quoted(value)));
            let count = &mut counts[usize::from(place.ok_or_else(refuse)?) - 1];
            *count = count.saturating_add(1);
        }
        side_of(counts, name)
    };
    check_board(Board {
        mover: side(Seat(0), "AW", "White")?,
        other: side(Seat(1), "AB", "Black")?,
    })
}

fn read_cube(node: &Node, mut cube: Cube) -> Result<Cube, InputError> {
    if let Some(value) = node.get("CV") {
        let doublings = (0..=MAX_DOUBLINGS).find(|count| value.parse() == Ok(1_u32 << count));
        cube.doublings =
            doublings.ok_or_else(|| InputError::new(format!("no cube shows {}", quoted(value))))?;
    }
    cube.owner = match node.get("CP") {
        None => cube.owner,
        Some("w") => Some(Seat(0)),
        Some("b") => Some(Seat(1)),
        Some("c" | "n") => None,
        Some(other) => {
            return Err(InputError::new(format!(
                "the cube's owner is w, b or c, not {}",
                quoted(other)
            )));
        }
    };
    Ok(cube)
}

/// `RE[W+2]`, with an `R` after a resignation.
fn read_result(sheet: &mut Sheet<'_>, root: &Node) -> Result<(), InputError> {
    let Some((colour, points)) = root.get("RE").and_then(|it| it.trim().split_once('+')) else {
        return Ok(());
    };
    let Some(winner) = COLOURS.iter().position(|&it| it == colour) else { return Ok(()) };
    sheet.declare_winner(Seat(winner as u8));
    sheet.read_tag(POINTS_TAG, points.trim_end_matches(char::is_alphabetic))
}
