//! `plywood tune`

use std::path::{Path, PathBuf};

use plywood_arena::tune::{Course, MATCH_FOLDER, Parameter, Tuning, Wish};
use plywood_arena::{Plan, Summary};
use plywood_core::text::printable;
use plywood_core::{InputError, Setup, Shard};

use super::tournament::{self, print};
use crate::cli::args::{Common, count};
use crate::cli::exit::Exit;
use crate::cli::shards::Marker;
use crate::cli::{columns, interrupt, output};

const USUAL_GAMES: u64 = 4000;

const EXAMPLES: &str = "Examples:
  plywood tune mills --nodes 2000 --games 10000 --out runs/mills
  plywood tune chess --bot uci:cmd=./my-engine --params spsa.txt --tc 5+0.05 --out runs/tune";

/// Tune a bot's numeric options by SPSA, and match the new values against the old
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
#[command(
    mut_arg("bots", |flag| flag.required(false).default_value("engine").help("The bot to tune, as for a tournament")),
    mut_arg("games", |flag| flag.help("Games to tune by [default: 4000]")),
    mut_arg("sprt", |flag| flag.help("End the closing match once it is known whether the new values lead by ELO0 or by ELO1")),
    mut_arg("out", |flag| flag.help("Keep the results, the values and their charts in this folder; the same command again resumes")),
    mut_arg("gauntlet", |flag| flag.hide(true))
)]
pub struct Args {
    /// An option to tune: the name of a constant, or "NAME, int, VALUE, LEAST, MOST[, STEP[, RATE]]";
    /// may be repeated [default: all constants of Plywood's engine]
    #[arg(long = "param", value_name = "TEXT", allow_hyphen_values = true)]
    parameters: Vec<String>,
    /// A file of those, one a line, as OpenBench takes it
    #[arg(long = "params", value_name = "PATH")]
    list_file: Option<PathBuf>,
    /// Only print what would be tuned, as such a file
    #[arg(long)]
    list: bool,
    /// Pairs of games between two moves of the values, and so the most that run at once
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = count(1, 10_000))]
    batch: usize,
    /// Games of the closing match; 0 for none [default: a quarter of --games]
    #[arg(long, value_name = "N")]
    match_games: Option<u64>,
    #[command(flatten)]
    games: tournament::Args,
}

#[derive(serde::Serialize)]
struct Tuned<'a> {
    games: u64,
    finished: bool,
    parameters: Vec<Change<'a>>,
    #[serde(rename = "match")]
    closing_match: Option<&'a Summary>,
}

#[derive(serde::Serialize)]
struct Change<'a> {
    name: &'a str,
    start: f64,
    value: f64,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let (mut plan, game, out) =
            (self.plan(common), &self.games.game, self.games.out.as_deref());
        let parameters = self.parameters(&plan, common)?;
        if self.list {
            parameters
                .iter()
                .try_for_each(|it| output::answer(it, common.json, || it.to_string()))?;
            return Ok(Exit::Done);
        }
        plan.log = self.games.watching.log.open(common)?;
        let (pool, progress) = (self.games.pool(common, &plan)?, self.games.progress(false));
        if pool.current_num_threads() > self.batch {
            output::warning(format_args!(
                "only {} games run at once; --batch allows more",
                self.batch
            ));
        }
        let (wish, setup) = (Wish { parameters, batch: self.batch }, game.setup());
        let tuning =
            Tuning::prepare(game.game, &setup, plan.clone(), wish, interrupt::catch(), &progress)?;
        let course = pool.install(|| tuning.run(out))?;
        drop(progress);
        match (common.shard, out) {
            (Some(shard), Some(out)) if course.finished => {
                Marker::new(shard)?.write(out)?;
                report(&course, None, Some(out), common)
            }
            _ => self.conclude(&course, &setup, plan, out, common),
        }
    }

    /// Takes the mean of the shards that these arguments were given to, and plays the closing match.
    pub fn merge(
        self,
        job: &Common,
        parts: &[(Shard, PathBuf)],
        out: &Path,
        common: &Common,
    ) -> anyhow::Result<Exit> {
        let course = Course::merged(parts.iter().map(|(_, part)| part.as_path()))?;
        Course::check_room(out)?;
        plywood_core::files::create_folder(&out.join(MATCH_FOLDER))?;
        course.write(out)?;
        self.conclude(&course, &self.games.game.setup(), self.plan(job), Some(out), common)
    }

    /// The folder of a run that is split into shards.
    pub fn shared_folder(&self) -> Result<&Path, InputError> {
        self.games.out.as_deref().ok_or(InputError::new("shards need --out"))
    }

    fn plan(&self, common: &Common) -> Plan {
        let mut plan = self.games.plan(common.seed.unwrap_or(0));
        plan.games = self.games.games.unwrap_or(USUAL_GAMES);
        (plan.openings.encoding, plan.shard) = (common.encoding, common.shard);
        plan
    }

    fn parameters(&self, plan: &Plan, common: &Common) -> Result<Vec<Parameter>, InputError> {
        let offered = Parameter::offered_by(&self.games.game.open()?, &plan.bots[0])?;
        let mut chosen = match &self.list_file {
            Some(path) => Parameter::read_list(common.open(path)?, &offered)
                .map_err(|error| error.at(path.display()))?,
            None if self.parameters.is_empty() => return Ok(offered),
            None => Vec::new(),
        };
        for text in &self.parameters {
            chosen.push(Parameter::read(text, &offered).map_err(|error| error.at("--param"))?);
        }
        Ok(chosen)
    }

    fn conclude(
        &self,
        course: &Course,
        setup: &Setup,
        mut plan: Plan,
        out: Option<&Path>,
        common: &Common,
    ) -> anyhow::Result<Exit> {
        plan.games = self.match_games.unwrap_or(2 * plan.games.div_ceil(8));
        if !course.finished || plan.games == 0 {
            return report(course, None, out, common);
        }
        // The values may suit the openings that they were tuned on.
        (plan.seed, plan.openings.shuffle) =
            (plan.seed.wrapping_add(1), plan.openings.book.is_some());
        plan.bots = course.rivals(&plan.bots[0]);
        let folder = out.map(|out| out.join(MATCH_FOLDER));
        let summary = self.games.play(setup, plan, false, folder.as_deref(), common);
        match summary {
            Ok(summary) => report(course, Some(&summary), out, common),
            // The values took long to find.
            Err(error) => report(course, None, out, common).and(Err(error)),
        }
    }
}

fn report(
    course: &Course,
    closing_match: Option<&Summary>,
    out: Option<&Path>,
    common: &Common,
) -> anyhow::Result<Exit> {
    let finished = course.finished && closing_match.is_none_or(|summary| summary.finished);
    let changes = course.start.iter().zip(&course.tuned);
    let changes = changes.map(|(start, tuned)| Change {
        name: &start.name,
        start: start.value,
        value: tuned.value,
    });
    let tuned =
        Tuned { games: course.games, finished, parameters: changes.collect(), closing_match };
    output::answer(&tuned, common.json, || describe(&tuned, out))?;
    if let Some(summary) = closing_match.filter(|_| !common.json) {
        output::line("")?;
        print::summary(summary, out.map(|out| out.join(MATCH_FOLDER)).as_deref())?;
    }
    if !finished {
        output::error(format_args!("interrupted; {}", tournament::how_to_resume(out)));
    }
    Ok(if finished { Exit::Done } else { Exit::Failed })
}

fn describe(tuned: &Tuned<'_>, out: Option<&Path>) -> String {
    let header = [format!("After {} games", tuned.games), "start".to_owned(), "tuned".to_owned()];
    let row = |it: &Change<'_>| [printable(it.name), it.start.to_string(), it.value.to_string()];
    let rows = [header].into_iter().chain(tuned.parameters.iter().map(row)).map(Vec::from);
    let mut lines = columns::align("{:<}  {:>}  {:>}", rows);
    lines.extend(out.map(|out| {
        format!("Values: {0}.txt, and their paths: {0}.html", out.join("values").display())
    }));
    lines.join("\n")
}
