//! `plywood show`

use std::path::{self, PathBuf};
use std::time::Duration;

use plywood_core::files::{Output, refuse_to_replace};
use plywood_core::{EngineOptions, Error, InputError, Limits, Outcome, Request};
use plywood_view::drawing::{Drawing, Paper};
use plywood_view::{AnyGame, AnyState, MoveText};

use crate::args::{Common, GameArgs, PositionArgs};
use crate::batch::{Batch, Purpose};
use crate::warned::Warned;
use crate::{Exit, board, interrupt, output, rules};

const BEST: &str = "best";

/// Draw the board, and list the legal moves
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood show chess --moves \"e4 e5 Nf3\"\n  \
    plywood show mills --svg board.svg --paper a4")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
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

#[derive(serde::Serialize)]
pub struct Shown {
    #[serde(flatten)]
    position: PositionText,
    to_move: &'static str,
    result: Option<Outcome>,
    moves: Vec<Step>,
}

/// A position as other programs write it, and in full if that says more.
#[derive(serde::Serialize)]
pub struct PositionText {
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    full_position: Option<String>,
}

impl PositionText {
    pub fn of(state: &AnyState) -> Self {
        let position = state.usual_position();
        Self { full_position: Some(state.position()).filter(|full| *full != position), position }
    }

    pub fn full(&self) -> &str {
        self.full_position.as_ref().unwrap_or(&self.position)
    }
}

impl Shown {
    pub fn new(game: &AnyGame, state: &AnyState) -> Result<Self, InputError> {
        let mut moves = state.legal_moves();
        moves.sort_by(|a, b| a.text.cmp(&b.text));
        Ok(Self {
            position: PositionText::of(state),
            to_move: board::mover(game, state),
            result: state.outcome(),
            moves: moves.into_iter().map(|mv| Step::new(state, mv)).collect::<Result<_, _>>()?,
        })
    }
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
        Ok(Self { after: state.after(&mv.text)?.usual_position(), mv })
    }
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let game = self.game.open()?;
        if let Some(path) = &self.position.file {
            common.start_pool()?;
            return Batch::new(path, Purpose::Print, common).run(
                |line, warnings| self.position.read_line(&game, line, warnings),
                |input| self.render(&game, &input, common.json),
                |_, text| Ok(output::line(if common.json { text } else { text + "\n" })?),
            );
        }
        let input = self.position.read(&game)?;
        let state = &input.value;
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
            let svg = self.draw(&game, state, common)?;
            let Some(file) = svg_file else {
                output::line(svg.trim_end())?;
                return Ok(Exit::Done);
            };
            file.write(|out| out.write_all(svg.as_bytes()))?;
        }
        output::line(self.render(&game, &input, common.json)?)?;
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

    fn draw(&self, game: &AnyGame, state: &AnyState, common: &Common) -> anyhow::Result<String> {
        let mv = match self.arrow.as_deref() {
            Some(BEST) if state.outcome().is_some() => None,
            Some(BEST) => {
                let mut options = EngineOptions::default();
                options.threads = common.threads();
                let request =
                    Request::new(Limits::time(Duration::from_secs(1)), interrupt::catch());
                game.engine(&options)?.search(state, &request, None)?.best().cloned()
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

    fn render(
        &self,
        game: &AnyGame,
        input: &Warned<AnyState>,
        json: bool,
    ) -> Result<String, InputError> {
        let state = &input.value;
        if json {
            let shown = input.answer(Shown::new(game, state)?);
            return serde_json::to_string(&shown).map_err(InputError::new);
        }
        let moves = state.legal_moves();
        let mut names: Vec<_> = moves.iter().map(MoveText::display).collect();
        names.sort_unstable();
        let list = match names.len() {
            0 => "No legal moves".to_owned(),
            count => format!("{}: {}", output::counted(count, "legal move"), names.join(", ")),
        };
        Ok(format!("{}\n{list}", board::describe_as(game, state, self.flip)))
    }
}
