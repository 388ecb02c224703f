//! The engine's side of the Universal Game Interface.

use plywood_arena::Eval;
use plywood_arena::outside::engine::{Dialect, plies_to_mate};
use plywood_core::text::quoted;
use plywood_core::{Report, Seat, Turn};
use plywood_view::AnyState;

use crate::cli::protocol::desk::{Desk, Teller};
use crate::cli::protocol::go::Go;
use crate::cli::protocol::{
    Job, NO_POSITION, Speaker, best_move, identity, info, name_and_value, remark, say,
    start_and_moves,
};

pub struct Ugi(pub Desk);

impl Speaker for Ugi {
    const DIALECT: Dialect = Dialect::Ugi;
    const POSITION: &str = "position";
    const OWN_COMMANDS: &[&str] = &["setoption", "moves", "query", "debug"];

    fn execute(&mut self, command: &str, arguments: &str) -> anyhow::Result<Option<Job>> {
        let desk = &mut self.0;
        let complain = |error: &dyn std::fmt::Display| {
            say(remark(Dialect::Ugi, format_args!("error: {error}")))
        };
        match command {
            "ugi" => {
                let (options, ponder) =
                    (desk.declarations().join("\n"), "type check default false");
                say(format_args!("{}\n{options}\noption name Ponder {ponder}\nugiok", identity()))?;
            }
            "uginewgame" => desk.new_game(),
            "setoption" => {
                let set = name_and_value(arguments).map_err(Into::into);
                set.and_then(|(name, value)| desk.set_option(name, value))
                    .or_else(|error| complain(&error))?;
            }
            "position" => desk.set_position(start_and_moves(arguments))?,
            "moves" => desk.add_moves(arguments)?,
            "query" => match desk.state.as_ref().map(|state| response(desk, state, arguments)) {
                Some(Some(answer)) => say(format_args!("response {answer}"))?,
                Some(None) => complain(&format_args!("there is no query {}", quoted(arguments)))?,
                None => complain(&NO_POSITION)?,
            },
            "go" => return go(desk, arguments).map(Some),
            _ => {}
        }
        Ok(None)
    }
}

fn response(desk: &Desk, state: &AnyState, query: &str) -> Option<String> {
    let outcome = state.outcome();
    Some(match query {
        "gameover" => outcome.is_some().to_string(),
        "result" => Dialect::result(outcome.as_ref()),
        "p1turn" => (state.turn() == Turn::Player(Seat(0))).to_string(),
        "turn" => match state.turn() {
            Turn::Player(seat) => Dialect::Ugi.clock_prefix(seat.index()),
            Turn::Chance => "chance".to_owned(),
        },
        "fen" => state.position(),
        "moves" => Dialect::Ugi.legal_words(&desk.game, state).join(" "),
        _ => return None,
    })
}

fn go(desk: &mut Desk, arguments: &str) -> anyhow::Result<Job> {
    const PONDERING: Teller = Teller { info: lines, last_line: best_move };
    // UGI's text has nothing after the move, and some hosts take all of the line for it.
    const PLAIN: Teller = Teller { last_line: |pv| best_move(&pv[..pv.len().min(1)]), ..PONDERING };
    let seats: Vec<_> =
        (0..desk.game.seats().len()).map(|it| Dialect::Ugi.clock_prefix(it)).collect();
    let (state, mut complaints) =
        (desk.state.clone().unwrap_or_else(|| desk.game.start()), Vec::new());
    let mover = if let Turn::Player(seat) = state.turn() { seat.index() } else { 0 };
    let read_move = |word: &str| Ok(state.read_move(&word.replace(',', " "))?.text);
    let mut go =
        Go::read(arguments, (&seats, &seats[mover]), read_move, desk.overhead, &mut complaints);
    if go.perft.take().is_some() {
        complaints.push("go has no argument 'perft'; `plywood perft` counts moves".to_owned());
        go.limits.depth = Some(1);
    }
    complaints.into_iter().try_for_each(|text| say(remark(Dialect::Ugi, text)))?;
    Ok(desk.search(go, if desk.may_ponder { &PONDERING } else { &PLAIN }))
}

fn lines(report: &Report<String>) -> Vec<String> {
    let line = |(line, rank): (&plywood_core::Line<String>, usize)| {
        let score = match Eval::of(line.score)? {
            Eval::Mate(moves) => format!("mate {}", plies_to_mate(moves)),
            Eval::Cp(centipawns) => format!("cp {centipawns}"),
        };
        Some(info(report, rank, &score, &line.pv))
    };
    report.lines.iter().zip(1..).filter_map(line).collect()
}
