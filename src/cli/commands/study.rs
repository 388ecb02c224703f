//! `plywood study`

use std::path::{Path, PathBuf};

use plywood_arena::study::{Balance, Finding, Findings, SHEET, Study, Varied, comparison};
use plywood_core::{InputError, Shard};

use super::tournament::{LimitArgs, how_to_resume, print};
use crate::cli::args::{Common, GameArgs, count};
use crate::cli::exit::Exit;
use crate::cli::output::{self, BOLD, FAINT};
use crate::cli::rules::{key_and_value, read_value};
use crate::cli::shards::Marker;
use crate::cli::{board, columns, interrupt};

const EXAMPLES: &str = "Examples:
  plywood study halatafl
  plywood study toroidal --vary kings-merge=true,false --out runs/kings
  plywood study go --variant 9x9 --balance komi=2..12
  plywood study sinpin --balance level=1..12 --out runs/levels";

/// Find out how fair, how long and how deep a game is, and what a rule does to it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(
    mut_arg("nodes", |flag| flag.help("Positions to visit for each move [default: 640 to 40000, by the game]")),
    mut_arg("time", |flag| flag.help("Time for each move"))
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Compare these values of a rule, or of `variant`; may be repeated
    #[arg(long, value_name = "KEY=A,B,...", value_parser = key_and_value)]
    vary: Vec<(String, String)>,
    /// Find the fairest value of a rule, such as komi, geese, or the seed of a level
    #[arg(long, value_name = "KEY=LOW..HIGH[:STEP]")]
    balance: Option<Balance>,
    /// Games for each set of rules [default: 200]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Keep the games and a page of charts in this folder; the same command again resumes
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How much worse than the best the first moves may be, in hundredths of a man [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=10_000))]
    variety: Option<u32>,
    /// Draw after this many plies [default: 5000]
    #[arg(long, value_name = "N", value_parser = count(1, 1_000_000))]
    max_plies: Option<usize>,
    #[command(flatten, next_help_heading = "The full effort")]
    limits: LimitArgs,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let mut study = self.study(common)?;
        study.shard = common.shard;
        common.start_pool()?;
        conduct(&study, self.out.as_deref(), common)
    }

    /// Joins the shards that these arguments were given to, and plays what hangs on their results.
    pub fn merge(
        self,
        job: &Common,
        parts: &[(Shard, PathBuf)],
        out: &Path,
        common: &Common,
    ) -> anyhow::Result<Exit> {
        let mut study = self.study(job)?;
        study.parts = parts.to_vec();
        conduct(&study, Some(out), common)
    }

    /// The folder of a study that is split into shards.
    pub fn shared_folder(&self) -> Result<&Path, InputError> {
        self.out.as_deref().ok_or(InputError::new("shards need --out"))
    }

    fn study(&self, common: &Common) -> Result<Study, InputError> {
        let mut study = Study::new(*self.game.game, self.game.setup());
        for (key, list) in &self.vary {
            let values = list.split(',').map(|typed| named_value(typed.trim(), common));
            let values = values
                .collect::<Result<_, _>>()
                .map_err(|error| error.at(format_args!("--vary {key}")))?;
            study.varied.push(Varied { key: key.clone(), values });
        }
        (study.balance, study.variety) = (self.balance.clone(), self.variety);
        (study.allowance, study.seed) = (self.limits.allowance(), common.seed.unwrap_or(0));
        study.games = self.games.unwrap_or(study.games);
        study.max_plies = self.max_plies.unwrap_or(study.max_plies);
        Ok(study)
    }
}

/// A page is made to be shared, so a value from a file goes by that file's name alone.
fn named_value(typed: &str, common: &Common) -> Result<(String, String), InputError> {
    let Some(path) = typed.strip_prefix('@') else {
        let value = Some(typed.to_owned()).filter(|value| !value.is_empty());
        return value.map(|it| (it.clone(), it)).ok_or(InputError::new("a value is empty"));
    };
    let name = Path::new(path).file_name().unwrap_or_default().display().to_string();
    Ok((name, read_value(path, common.encoding)?))
}

fn conduct(study: &Study, out: Option<&Path>, common: &Common) -> anyhow::Result<Exit> {
    let progress = print::Progress::new(study.balance.is_some(), None);
    let findings = study.run(out, interrupt::catch(), &progress)?;
    drop(progress);
    if let (Some(shard), Some(out), true) = (study.shard, out, findings.finished) {
        Marker::new(shard)?.write(out)?;
    }
    if common.json {
        findings.sets.iter().try_for_each(output::json)?;
    } else if !findings.sets.is_empty() {
        describe(&findings, out)?;
    }
    if findings.finished {
        return Ok(Exit::Done);
    }
    output::error(format_args!("interrupted; {}", how_to_resume(out)));
    Ok(Exit::Failed)
}

fn describe(findings: &Findings, out: Option<&Path>) -> std::io::Result<()> {
    for finding in findings.sets.iter().filter(|finding| finding.depth.is_some()) {
        output::line(format_args!("{BOLD}{}{BOLD:#}\n\n{}\n", finding.heading(), facts(finding)))?;
        if let Some(survey) = &finding.survey {
            output::line(format_args!("{}\n", board::draw(&survey.picture, board::usual_look())))?;
        }
    }
    if findings.sets.len() > 1 {
        print::table(&comparison(&findings.sets))?;
    }
    findings.sets.iter().filter_map(Finding::as_fairest).try_for_each(output::line)?;
    if let Some(sheet) = findings.only_level().and(out).map(|out| out.join(SHEET)) {
        output::line(format_args!("{FAINT}The sheet to print: {}{FAINT:#}", sheet.display()))?;
    }
    print::report_in(out)
}

fn facts(finding: &Finding) -> String {
    let facts = finding.facts();
    let rows = facts.iter().flat_map(|(name, text)| {
        let names = [*name].into_iter().chain(std::iter::repeat(""));
        names.zip(text.lines()).map(|(name, line)| [name, line].map(String::from))
    });
    columns::align("{:<}  {:<}", rows).join("\n")
}
