//! From the nodes of a main line to a record.

use plywood_core::record::{Note, Record, RecordedMove};
use plywood_core::text::Lines;
use plywood_core::{Game, InputError, Notation, Position as _};

use super::setup::{self, Diagram};
use super::{SIGNS, info, off_board, read_point};
use crate::rules::foreign::Licence;
use crate::rules::point::Colour;
use crate::rules::terms::{Stated, Terms};
use crate::{Go, Move, Position};
use plywood_core::sgf::{Node, Tree, Trees};

/// Properties that the record holds in another form, and not among its tags or notes.
const UNDERSTOOD: [&str; 11] = ["FF", "GM", "CA", "SZ", "AB", "AW", "AE", "PL", "C", "B", "W"];

/// More than this many warnings of one game would tell nothing new.
const MOST_WARNINGS: usize = 20;

/// The record and its last position. `before_move` is shown the position before each of the file's
/// own moves. The komi and the rules of `fallback` serve if the game names none.
pub fn read(
    game: &Go,
    Tree { mut nodes, warnings }: Tree,
    fallback: Option<Terms>,
    before_move: &mut dyn FnMut(&Position),
) -> Result<(Record, Position), InputError> {
    info::gather(&mut nodes);
    let (root, first_move) = (&nodes[0], first_move(&nodes));
    let mut record = info::heading(root);
    record.warnings.extend(warnings);
    let empty = empty_board(game, root, fallback, &mut record);
    let start = empty.and_then(|empty| read_start(&nodes, first_move, &empty));
    let position = start.map_err(|error| error.at_line(root.line))?;
    (record.start, record.tags) = (position.write_position(), tags(root, &position));

    let mut line = MainLine { record, position, moves_read: 0 };
    read_nodes(&mut line, &nodes, first_move, before_move)?;
    Ok((line.record, line.position))
}

/// A variation that is played from `position`. One that first sets stones up is refused.
pub fn read_variation(position: Position, text: &str) -> Result<Record, InputError> {
    let with_root = format!("(;{}", text.strip_prefix('(').unwrap_or(text));
    let refusal = || InputError::new("the variation does not go on from its position");
    let Tree { nodes, .. } =
        Trees::new(Lines::of_text(&with_root)).next().ok_or_else(refusal)??;
    let first_move = first_move(&nodes);
    let mover = nodes.get(first_move).and_then(move_of).map(|(colour, _)| colour);
    if mover != Some(position.mover) || nodes[..=first_move].iter().any(setup::has_stones) {
        return Err(refusal());
    }
    let record = Record::new(position.write_position());
    let mut line = MainLine { record, position, moves_read: 0 };
    read_nodes(&mut line, &nodes, first_move, &mut |_| {})?;
    Ok(line.record)
}

fn read_nodes(
    line: &mut MainLine,
    nodes: &[Node],
    first_move: usize,
    before_move: &mut dyn FnMut(&Position),
) -> Result<(), InputError> {
    let mut asides = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let at_line = |error: InputError| error.at_line(node.line);
        if index > first_move && setup::has_stones(node) {
            line.set_up(node).map_err(at_line)?;
        }
        if node.get("B").and(node.get("W")).is_some() {
            return Err(at_line(InputError::new("one node has two moves; a ; is missing")));
        }
        if let Some((colour, value)) = move_of(node) {
            before_move(&line.position);
            line.moves_read += 1;
            if index >= first_move {
                let place = format!("move {}", line.moves_read);
                line.read_move(colour, value).map_err(|error| at_line(error.at(place)))?;
            }
        }
        let notes = line.last_notes();
        if index > 0 {
            notes.extend(markup(node));
        }
        notes.extend(node.values("C").map(|words| Note::Comment(words.to_owned())));
        // A variation stands in the place of the next move, even if its node has none.
        asides.extend(node.asides.iter().cloned());
        if move_of(node).is_some() {
            notes.extend(asides.drain(..).map(Note::Aside));
        }
    }
    line.last_notes().extend(asides.into_iter().map(Note::Sequel));
    Ok(())
}

/// The game's own size and terms, but for those that the user gave.
fn empty_board(
    game: &Go,
    root: &Node,
    fallback: Option<Terms>,
    record: &mut Record,
) -> Result<Position, InputError> {
    if root.get("GM").is_some_and(|game| game.trim() != "1") {
        return Err(info::refusal(root, "GM", "Go"));
    }
    let size = root.get("SZ").unwrap_or("19").trim();
    let size =
        size.split_once(':').filter(|(across, down)| across == down).map_or(size, |sides| sides.0);
    let size = size.parse().map_err(|_| info::refusal(root, "SZ", "the size of a square board"))?;
    let (usual, stated) = (game.start(), info::komi(root, &mut record.warnings)?);
    let komi =
        game.given_komi.or(stated).or(fallback.map(|terms| terms.komi)).unwrap_or_else(|| {
            let komi = if info::handicap(root) > 1 { 0.0 } else { usual.komi() };
            record
                .warnings
                .push(format!("without KM the komi is {komi}; --rule komi=N gives another"));
            komi
        });
    if let Some(stated) = stated.filter(|&stated| stated != komi) {
        record.warnings.push(format!("the game had komi {stated}, and is judged with {komi}"));
    }
    let named = info::rules(root, &mut record.warnings);
    let rules = game.given_rules.or(named).unwrap_or(fallback.unwrap_or(usual.terms).rules);
    if let Some(named) = named.filter(|&named| info::name_of(named) != info::name_of(rules)) {
        record.warnings.push(format!("the game had the rules {named}, and is judged with {rules}"));
    }
    let own = &mut record.own_rules;
    own.variant = (size != usual.size()).then(|| format!("{size}x{size}"));
    own.rules.extend((komi != usual.komi()).then(|| ("komi".to_owned(), komi.to_string())));
    own.rules.extend((rules != usual.rules()).then(|| ("rules".to_owned(), rules.to_string())));
    let mut empty = Position::new(size, komi)?.with_rules(rules);
    empty.terms.handicap = info::handicap(root) as u16;
    empty.stated = Stated {
        komi: size != usual.size() || komi != usual.komi(),
        rules: rules != usual.rules(),
        handicap: empty.terms.compensation() != Terms { rules, ..usual.terms }.compensation(),
    };
    Ok(empty)
}

fn read_start(nodes: &[Node], first_move: usize, empty: &Position) -> Result<Position, InputError> {
    let mut diagram = Diagram::of(empty);
    for (index, node) in nodes.iter().enumerate().take(first_move + 1) {
        diagram.read(node)?;
        for value in node.values("B").filter(|_| index < first_move) {
            diagram.fill(value, Some(Colour::Black))?;
        }
    }
    let first_mover = nodes.get(first_move).and_then(move_of).map(|(colour, _)| colour);
    let mover = first_mover.or_else(|| nodes.iter().rev().find_map(setup::player));
    let usual = if info::handicap(&nodes[0]) > 1 { Colour::White } else { Colour::Black };
    diagram.position(mover.unwrap_or(usual), empty)
}

/// The size is always among them, which tells the writer that the game is not one of ours.
fn tags(root: &Node, start: &Position) -> Vec<(String, String)> {
    let others = root.properties.iter().filter(|(name, _)| !UNDERSTOOD.contains(&name.as_str()));
    let others =
        others.flat_map(|(name, values)| values.iter().map(|value| (name.clone(), value.clone())));
    [("SZ".to_owned(), start.size().to_string())].into_iter().chain(others).collect()
}

/// What a node holds beside its move and its comment.
fn markup(node: &Node) -> impl Iterator<Item = Note> {
    let others = node.properties.iter().filter(|(name, _)| !UNDERSTOOD.contains(&name.as_str()));
    others.map(|(name, values)| {
        let sign = SIGNS.iter().find(|&&(_, known, value)| known == name && *values == [value]);
        sign.map_or_else(
            || Note::Property(name.clone(), values.clone()),
            |sign| Note::Glyph(sign.0),
        )
    })
}

/// The node of the first move. Some programs write the stones of a handicap as moves before it.
fn first_move(nodes: &[Node]) -> usize {
    let moves = || (0..nodes.len()).filter(|&index| move_of(&nodes[index]).is_some());
    let has_diagram = nodes.iter().take(moves().next().unwrap_or(0)).any(setup::has_stones);
    let stones = if has_diagram { 0 } else { info::handicap(&nodes[0]) };
    let by_black =
        moves().take_while(|&index| nodes[index].get("W").is_none()).take(stones).count();
    moves().nth(if stones > 1 && by_black == stones { stones } else { 0 }).unwrap_or(nodes.len())
}

fn move_of(node: &Node) -> Option<(Colour, &str)> {
    let black = node.get("B").map(|value| (Colour::Black, value));
    black.or(node.get("W").map(|value| (Colour::White, value)))
}

/// The game as far as it has been read.
struct MainLine {
    record: Record,
    position: Position,
    /// The moves of the file, without the passes that were put in.
    moves_read: usize,
}

impl MainLine {
    fn last_notes(&mut self) -> &mut Vec<Note> {
        let Record { moves, preface, .. } = &mut self.record;
        moves.last_mut().map_or(preface, |last| &mut last.notes)
    }

    fn warn(&mut self, warning: &str) {
        if self.record.warnings.len() < MOST_WARNINGS {
            self.record.warnings.push(format!("move {}: {warning}", self.moves_read));
        }
    }

    /// Notes that the last move leads here, although our rules would not.
    fn jump_to(&mut self, position: Position) {
        self.position = position;
        if let Some(last) = self.record.moves.last_mut() {
            last.leads_to = Some(self.position.write_position());
        }
    }

    fn set_up(&mut self, node: &Node) -> Result<(), InputError> {
        let mut diagram = Diagram::of(&self.position);
        diagram.read(node)?;
        let mover = setup::player(node).unwrap_or(self.position.mover);
        self.jump_to(diagram.position(mover, &self.position)?);
        Ok(())
    }

    fn read_move(&mut self, colour: Colour, value: &str) -> Result<(), InputError> {
        let size = self.position.size();
        let mv = match value.trim() {
            "" | "tt" => Move::Pass,
            text => Move::Place(read_point(text, size).ok_or_else(|| off_board(text))?),
        };
        // Under some rules a third pass ends the game.
        if self.position.is_over() && mv == Move::Pass {
            return Ok(());
        }
        let has_jumped = self.record.moves.last().is_some_and(|last| last.leads_to.is_some());
        // Play goes on after two passes if the players cannot agree on the dead stones.
        if self.position.is_over() || has_jumped && colour != self.position.mover {
            self.jump_to(self.position.clone().resumed_by(colour));
        } else if colour != self.position.mover {
            self.warn("a side moves twice, so a pass is put in before it");
            self.play(Move::Pass)?;
            return self.read_move(colour, value);
        }
        self.play(mv)
    }

    fn play(&mut self, mv: Move) -> Result<(), InputError> {
        let text = self.position.write_move(mv);
        let (mv, licence) = self.position.read_foreign_move_or_explain(&text)?;
        self.position.play(mv);
        self.record.moves.push(RecordedMove::new(text));
        if let Some(licence) = licence {
            self.jump_to(self.position.clone());
            self.warn(match licence {
                Licence::Repetition => "it repeats a board, which only other rules allow",
                Licence::Suicide => "it is suicide, which only other rules allow",
            });
        }
        Ok(())
    }
}
