//! `plywood show`

use std::path::PathBuf;

use plywood_core::files::write_atomically;
use plywood_core::{InputError, Outcome};
use plywood_view::{AnyGame, AnyState, MoveText};

use crate::args::{Common, GameArgs, PositionArgs};
use crate::batch::Batch;
use crate::{Exit, board, interrupt, output, svg};

/// Draw the board, and list the legal moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plywood show chess --moves \"e4 e5 Nf3\"")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Also write the board as a picture
    #[arg(long, value_name = "PATH", conflicts_with = "file")]
    svg: Option<PathBuf>,
}

#[derive(serde::Serialize)]
struct Shown {
    position: String,
    to_move: &'static str,
    result: Option<Outcome>,
    moves: Vec<Step>,
}

/// A move and where it leads.
#[derive(serde::Serialize)]
pub struct Step {
    #[serde(flatten)]
    pub mv: MoveText,
    after: String,
}

impl Step {
    pub fn new(state: &AnyState, mv: MoveText) -> Result<Self, InputError> {
        Ok(Self { after: state.after(&mv.text)?.position(), mv })
    }
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let game = self.game.open()?;
        if let Some(path) = &self.position.file {
            common.start_pool()?;
            return Batch { path, json: common.json, signals: interrupt::catch() }.run(
                |line, warnings| {
                    render(&game, &self.position.read_line(&game, line, warnings)?, common.json)
                },
                |_, text| Ok(output::line(if common.json { text } else { text + "\n" })?),
            );
        }
        let state = self.position.read(&game)?;
        if let Some(path) = &self.svg {
            write_atomically(path, |out| svg::draw(&state.picture(), out))?;
        }
        output::line(render(&game, &state, common.json)?)?;
        Ok(Exit::Done)
    }
}

fn render(game: &AnyGame, state: &AnyState, json: bool) -> Result<String, InputError> {
    let mut moves = state.legal_moves();
    if json {
        moves.sort_by(|a, b| a.text.cmp(&b.text));
        let moves = moves.into_iter().map(|mv| Step::new(state, mv)).collect::<Result<_, _>>()?;
        let shown = Shown {
            position: state.position(),
            to_move: board::mover(game, state),
            result: state.outcome(),
            moves,
        };
        return serde_json::to_string(&shown).map_err(InputError::new);
    }
    let mut names: Vec<_> = moves.iter().map(MoveText::display).collect();
    names.sort_unstable();
    let list = match names.len() {
        0 => "No legal moves".to_owned(),
        1 => format!("1 legal move: {}", names[0]),
        count => format!("{count} legal moves: {}", names.join(", ")),
    };
    Ok(format!("{}\n{list}", board::describe(game, state)))
}
