//! Text in columns.

use tabular::{Row, Table};

/// A line for each row. `layout` has `{:<}` or `{:>}` for each of its cells, which may hold styles.
pub fn align<R: IntoIterator<Item = String>>(
    layout: &str,
    rows: impl IntoIterator<Item = R>,
) -> Vec<String> {
    let add = |row: Row, cell: String| {
        let width = anstream::adapter::strip_str(&cell).map(|text| text.chars().count()).sum();
        row.with_custom_width_cell(cell, width)
    };
    let rows = rows.into_iter().map(|cells| cells.into_iter().fold(Row::new(), add));
    let table = rows.fold(Table::new(layout), Table::with_row).to_string();
    table.lines().map(|line| line.trim_end().to_owned()).collect()
}
