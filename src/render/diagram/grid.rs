//! Gives each card a cell. Connected cards stay together, and the whole is shaped like a slide.

use std::collections::{HashSet, VecDeque};

use super::card::Card;

const MIN_COLUMNS: usize = 4;
/// About how much the lanes add to a card's width and height.
const LANE: usize = 50;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub column: usize,
    pub row: usize,
}

/// Connected cards, each with its cell counted from the group's corner.
type Block = Vec<(usize, Cell)>;

/// A cell for each card, in their order.
pub fn place(cards: &[Card], columns: usize) -> Vec<Cell> {
    let referrers = referrers(cards);
    let mut groups = connected_groups(cards, &referrers);
    // What is connected goes on top. Then come the loose cards, each kind together.
    groups.sort_by_key(|group| (group.len() == 1).then(|| cards[group[0]].shape as u8));

    let mut cells = vec![Cell::default(); cards.len()];
    let mut taken = HashSet::new();
    for group in groups {
        let mut block = in_layers(&group, cards, &referrers);
        let size = extent(block.iter().map(|&(_, cell)| cell));
        if size.column > columns || size.row > 2 * columns {
            block = in_reading_order(&group, columns);
        }
        let size = extent(block.iter().map(|&(_, cell)| cell));
        let corner = claim(&mut taken, size, columns);
        for (card, cell) in block {
            cells[card] = corner.plus(cell);
        }
    }
    cells
}

/// How many columns and rows these cells need.
pub fn extent(cells: impl Iterator<Item = Cell>) -> Cell {
    cells.fold(Cell::default(), |size, cell| Cell {
        column: size.column.max(cell.column + 1),
        row: size.row.max(cell.row + 1),
    })
}

impl Cell {
    fn nth(index: usize, columns: usize) -> Self {
        Self { column: index % columns, row: index / columns }
    }

    fn plus(self, other: Self) -> Self {
        Self { column: self.column + other.column, row: self.row + other.row }
    }
}

/// As many as make the grid about 16:9.
pub fn columns_for(cards: &[Card]) -> usize {
    let width: usize = cards.iter().map(|card| card.width() + LANE).sum();
    let height: usize = cards.iter().map(|card| card.height() + LANE).sum();
    let squared = cards.len() * height * 16 / (width * 9).max(1);
    (squared.isqrt() + 1).max(MIN_COLUMNS)
}

/// As many as fit in this width, if each is as wide as the average card.
pub fn columns_within(width: usize, cards: &[Card]) -> usize {
    let all: usize = cards.iter().map(|card| card.width() + LANE).sum();
    (width * cards.len() / all.max(1)).max(2)
}

/// For each card, the other cards that point to it.
fn referrers(cards: &[Card]) -> Vec<Vec<usize>> {
    let mut referrers = vec![Vec::new(); cards.len()];
    for (index, card) in cards.iter().enumerate() {
        card.targets().filter(|&to| to != index).for_each(|to| referrers[to].push(index));
    }
    referrers
}

/// Each group is in depth-first order, with a variable just before its object.
fn connected_groups(cards: &[Card], referrers: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut starts: Vec<usize> = (0..cards.len()).collect();
    starts.sort_by_key(|&card| (!cards[card].is_label(), !referrers[card].is_empty()));
    let (mut seen, mut listed) = (HashSet::new(), HashSet::new());
    let mut groups = Vec::new();
    for start in starts {
        let (mut group, mut pending) = (Vec::new(), vec![start]);
        while let Some(card) = pending.pop() {
            if !seen.insert(card) {
                continue;
            }
            let variables = referrers[card].iter().filter(|&&by| cards[by].is_label());
            group.extend(variables.copied().chain([card]).filter(|&card| listed.insert(card)));
            let neighbours: Vec<usize> =
                cards[card].targets().chain(referrers[card].iter().copied()).collect();
            pending.extend(neighbours.into_iter().rev());
        }
        if !group.is_empty() {
            groups.push(group);
        }
    }
    groups
}

/// What nothing points to goes on the left, and each card goes right of one that points to it.
fn in_layers(group: &[usize], cards: &[Card], referrers: &[Vec<usize>]) -> Block {
    let roots = group.iter().filter(|&&card| referrers[card].is_empty());
    let mut pending: VecDeque<_> = roots.map(|&card| (card, Cell::default())).collect();
    // A cycle may have no root, so any card left over starts again from the left.
    let mut leftovers = group.iter().map(|&card| (card, Cell::default()));
    let mut first_free_row = vec![0; group.len()];
    let (mut block, mut seen) = (Block::new(), HashSet::new());
    while let Some((card, Cell { column, row })) = pending.pop_front().or_else(|| leftovers.next())
    {
        if seen.insert(card) {
            let row = row.max(first_free_row[column]);
            first_free_row[column] = row + 1;
            block.push((card, Cell { column, row }));
            pending.extend(cards[card].targets().map(|to| (to, Cell { column: column + 1, row })));
        }
    }
    block
}

/// For a group too long or too tall for layers.
fn in_reading_order(group: &[usize], columns: usize) -> Block {
    group.iter().enumerate().map(|(index, &card)| (card, Cell::nth(index, columns))).collect()
}

/// Takes the first free rectangle of this size, and answers its corner.
fn claim(taken: &mut HashSet<Cell>, size: Cell, columns: usize) -> Cell {
    let area = |corner: Cell| {
        (0..size.column * size.row).map(move |index| corner.plus(Cell::nth(index, size.column)))
    };
    let corner = (0..)
        .map(|index| Cell::nth(index, columns))
        .filter(|corner| corner.column + size.column <= columns)
        .find(|&corner| area(corner).all(|cell| !taken.contains(&cell)))
        .unwrap_or_default();
    taken.extend(area(corner));
    corner
}
