//! `plywood annotate --check`

use plywood::records;
use plywood::words::counted;
use plywood_core::InputError;
use plywood_view::AnyGame;

use crate::cli::batch::Batch;
use crate::cli::exit::Exit;
use crate::cli::output;

#[derive(serde::Serialize)]
struct Checked {
    games: usize,
    plies: usize,
    broken: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

pub fn check(game: &AnyGame, batch: &Batch<'_>) -> anyhow::Result<Exit> {
    let (mut games, mut plies, mut broken) = (0, 0, 0);
    let mut warnings = Vec::new();
    let entries = records::read(game, batch.open()?);
    for (line, record) in entries.take_while(|_| !batch.signals.is_stopped()) {
        match record {
            Ok(record) => {
                (games, plies) = (games + 1, plies + record.moves.len());
                for warning in &record.warnings {
                    output::warning(format_args!(
                        "{}, line {line}: {warning}",
                        batch.path.display()
                    ));
                    warnings.push(format!("line {line}: {warning}"));
                }
            }
            Err(error) => {
                broken += 1;
                batch.report_fault(line, &error)?;
            }
        }
    }
    if games + broken == 0 && !batch.signals.is_stopped() {
        return Err(InputError::new(format!("{} holds no games", batch.path.display())).into());
    } else if batch.json {
        output::json(&Checked { games, plies, broken, warnings })?;
    } else {
        let games = counted(games, "game");
        output::line(format_args!("{games} with {plies} plies; {broken} broken"))?;
    }
    let ending = if batch.signals.is_stopped() { Exit::Failed } else { Exit::Done };
    Ok(if broken > 0 { Exit::BadInput } else { ending })
}
