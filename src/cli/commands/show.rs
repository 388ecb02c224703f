//! `plywood show`

use std::path::{self, PathBuf};
use std::time::Duration;

use plywood::words::counted;
use plywood::{Analyze, Board, Show, Watch};
use plywood_core::files::{Output, refuse_to_replace};
use plywood_core::{Error, InputError};
use plywood_view::MoveText;
use plywood_view::drawing::{Drawing, Paper};

use crate::cli::args::{Common, GameArgs, PositionArgs};
use crate::cli::batch::{Batch, Purpose};
use crate::cli::exit::Exit;
use crate::cli::{board, interrupt, output, rules};

const BEST: &str = "best";

/// Draw the board, and list the legal moves
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood show chess --moves \"e4 e5 Nf3\"\n  \
    plywood show mills --svg board.svg --paper a4")]
pub struct Args {
    #[command(flatten)]
    pub(super) game: GameArgs,
    #[command(flatten)]
    pub(super) position: PositionArgs,
    /// Also write the board as a picture
    #[arg(long, value_name = "PATH", conflicts_with = "file")]
    svg: Option<PathBuf>,
    /// Draw this move on the picture as an arrow; without one, the best that a second's search finds
    #[arg(long, value_name = "MOVE", num_args = 0..=1, default_missing_value = BEST, requires = "svg")]
    arrow: Option<String>,
    /// Make the picture an empty board to print: a4, a3, a5 or letter. Without --svg it goes to standard output
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["file", "arrow"])]
    paper: Option<Paper>,
    /// Turn the board around
    #[arg(long)]
    flip: bool,
    /// Also write the board as plain text to edit, such as a level
    #[arg(long, value_name = "PATH", conflicts_with = "file")]
    sketch: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        if let Some(path) = &self.position.file {
            common.start_pool()?;
            let batch = Batch::new(path, Purpose::Print, common);
            return batch.run_positions(
                &batch.start(self.game.game, self.game.setup())?,
                &self.position,
                |board| common.json.then(|| board.ask(&Show)).transpose(),
                |board, _| self.describe(board) + "\n",
            );
        }
        let board = self.position.read(&self.game.start()?)?;
        let (game, state) = (board.game(), board.state());
        let [svg_file, sketch_file] = self.claim_files(common)?;
        if let Some(file) = sketch_file {
            let editor = game.editor().ok_or_else(|| {
                InputError::new(format!(
                    "{} has no board to edit; leave out --sketch",
                    game.about().name
                ))
            })?;
            let sketch = editor.sketch(&state.position())?;
            file.write(|out| out.write_all(sketch.as_bytes()))?;
        }
        if self.svg.is_some() || self.paper.is_some() {
            let svg = self.draw(&board, common)?;
            let Some(file) = svg_file else {
                output::line(svg.trim_end())?;
                return Ok(Exit::Done);
            };
            file.write(|out| out.write_all(svg.as_bytes()))?;
        }
        output::line(self.render(&board, common.json)?)?;
        Ok(Exit::Done)
    }

    /// The files for the picture and the sketch. If one is refused, neither is written.
    fn claim_files(&self, common: &Common) -> Result<[Option<Output>; 2], Error> {
        if let (Some(svg), Some(sketch)) = (&self.svg, &self.sketch)
            && path::absolute(svg).ok() == path::absolute(sketch).ok()
        {
            return Err(InputError::new("--svg and --sketch name the same file").into());
        }
        let claim = |path: &PathBuf| {
            rules::rule_files().iter().try_for_each(|input| refuse_to_replace(input, path))?;
            Output::claim(path, common.force)
        };
        let [svg, sketch] =
            [&self.svg, &self.sketch].map(|path| path.as_ref().map(claim).transpose());
        Ok([svg?, sketch?])
    }

    fn draw(&self, board: &Board, common: &Common) -> anyhow::Result<String> {
        let state = board.state();
        let mv = match self.arrow.as_deref() {
            Some(BEST) if state.outcome().is_some() => None,
            Some(BEST) => {
                let question =
                    Analyze::new().time(Duration::from_secs(1)).threads(common.threads());
                board.ask_with(&question.lines(1), Watch::new(interrupt::catch()))?.value.best
            }
            _ => self.arrow.clone(),
        };
        let arrows =
            mv.map(|mv| state.strokes(&mv).map_err(|fault| fault.at("--arrow"))).transpose()?;
        let picture = state.picture();
        let drawing = Drawing::new(&picture, self.flip);
        Ok(self.paper.map_or_else(
            || drawing.figure(&arrows.unwrap_or_default()),
            |paper| drawing.sheet(paper),
        ))
    }

    fn render(&self, board: &Board, json: bool) -> Result<String, Error> {
        if json {
            return Ok(serde_json::to_string(&board.ask(&Show)?).map_err(InputError::new)?);
        }
        Ok(self.describe(board))
    }

    fn describe(&self, board: &Board) -> String {
        let moves = board.state().legal_moves();
        let mut names: Vec<_> = moves.iter().map(MoveText::display).collect();
        names.sort_unstable();
        let list = match names.len() {
            0 => "No legal moves".to_owned(),
            count => format!("{}: {}", counted(count, "legal move"), names.join(", ")),
        };
        format!("{}\n{list}", board::describe_as(board, self.flip))
    }
}
