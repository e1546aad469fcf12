//! Putting elements in order.

use std::cmp::Ordering;

use super::queries::{all, items};
use super::visits::measures;
use crate::diagnostics::collections;
use crate::host::limits;
use crate::runtime::heap::{Answer, Call, List, Value};
use crate::runtime::operations::compare;
use crate::text::Problem;

#[inline]
pub fn order_of(a: &Value, b: &Value) -> Result<Ordering, Problem> {
    limits::spend(1)?;
    let order = compare(a, b)?.or_else(|| Some(a.boolean()?.cmp(&b.boolean()?)));
    order.ok_or_else(|| collections::no_order(a.kind(), b.kind()))
}

/// By the call's block, if it has one. One parameter gives the key, and two compare.
pub fn sorted(call: &Call<Value>) -> Answer<List> {
    let items = all(items(call))?;
    let order = match call.optional_block()? {
        None => order_by(&items)?,
        Some(block) if block.arity >= 2 => merge_sort(items.len(), |a, b| {
            match call.answered(block.run(&mut [items[a].clone(), items[b].clone()])?)? {
                answer if let Some(goes_first) = answer.boolean() => Ok(goes_first),
                answer if let Some(difference) = answer.number() => Ok(difference < 0),
                other => Err(collections::not_a_difference(other.kind()).into()),
            }
        })?,
        Some(_) => order_by(&measures(call)?)?,
    };
    Ok(order.into_iter().map(|position| items[position].copy()).collect())
}

pub fn descending(call: &Call<Value>) -> Answer<List> {
    let items = all(items(call))?;
    let order = merge_sort(items.len(), |a, b| Ok(order_of(&items[a], &items[b])?.is_gt()))?;
    Ok(order.into_iter().map(|position| items[position].copy()).collect())
}

/// The positions of the keys, from that of the least to that of the greatest.
fn order_by(keys: &List) -> Answer<Vec<usize>> {
    let integer = |(position, key): (usize, &Value)| Some((key.integer()?, position));
    // Integers cannot fail to compare, so the standard sort serves for them.
    if let Some(mut integers) = keys.iter().enumerate().map(integer).collect::<Option<Vec<_>>>() {
        limits::spend(integers.len().saturating_sub(1))?;
        integers.sort_unstable();
        return Ok(integers.into_iter().map(|(_, position)| position).collect());
    }
    merge_sort(keys.len(), |a, b| Ok(order_of(&keys[a], &keys[b])?.is_lt()))
}

/// Sorts the positions up to `length`, and leaves ties as they were. The standard sort cannot stop
/// at an error, and panics on a fickle order.
fn merge_sort(
    length: usize,
    mut goes_first: impl FnMut(usize, usize) -> Answer<bool>,
) -> Answer<Vec<usize>> {
    let mut positions: Vec<usize> = (0..length).collect();
    sort_part(&mut positions, &mut Vec::new(), &mut goes_first)?;
    Ok(positions)
}

fn sort_part(
    part: &mut [usize],
    left: &mut Vec<usize>,
    goes_first: &mut impl FnMut(usize, usize) -> Answer<bool>,
) -> Answer<()> {
    let middle = part.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    sort_part(&mut part[middle..], left, goes_first)?;
    sort_part(&mut part[..middle], left, goes_first)?;
    // With the left half set aside, the two are merged from the start.
    part[..middle].clone_into(left);
    let mut right = middle;
    for (merged, &item) in left.iter().enumerate() {
        while right < part.len() && goes_first(part[right], item)? {
            part[merged + right - middle] = part[right];
            right += 1;
        }
        part[merged + right - middle] = item;
    }
    Ok(())
}
