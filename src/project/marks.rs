//! The mark that the cases come to, together with what the teacher has typed.

use std::collections::BTreeMap;

use super::assignment::Assignment;
use crate::text::listed;

/// The titles of the cells that a teacher fills in, beside one for each part marked by hand.
pub const OVERRIDE: &str = "Nota a mano";
pub const COMMENT: &str = "Comentario";

/// What a teacher has typed for one student, by the title of its column.
pub type Typed = BTreeMap<String, String>;

#[derive(Clone)]
pub enum Mark {
    /// From 0 to 10, with two decimals.
    Earned(f64),
    /// The teacher's own, in place of that one.
    Overridden(f64),
    /// Some parts are still to be marked by hand.
    Pending { points: f64, out_of: f64, parts: Vec<String> },
    /// A cell holds something that is no mark.
    Mistyped(String),
    /// The work itself has no mark.
    Missing,
}

impl Mark {
    /// `share` is how much of the cases' weight the work has earned.
    pub fn of(assignment: &Assignment, share: Option<f64>, typed: &Typed) -> Self {
        Self::settle(assignment, share, typed).unwrap_or_else(Self::Mistyped)
    }

    fn settle(assignment: &Assignment, share: Option<f64>, typed: &Typed) -> Result<Self, String> {
        if let Some(mark) = points_in(typed, OVERRIDE, 10.0)? {
            return Ok(Self::Overridden(rounded(mark)));
        }
        let Some(share) = share else { return Ok(Self::Missing) };
        if assignment.by_hand.is_empty() {
            return Ok(Self::Earned(out_of_ten(share)));
        }
        let mut out_of: f64 = assignment.cases.iter().map(|case| case.weight).sum();
        let (mut points, mut parts) = (share * out_of, Vec::new());
        for part in &assignment.by_hand {
            out_of += part.points;
            match points_in(typed, &part.name, part.points)? {
                Some(given) => points += given,
                None => parts.push(part.name.clone()),
            }
        }
        if parts.is_empty() {
            Ok(Self::Earned(out_of_ten(points / out_of)))
        } else {
            Ok(Self::Pending { points: rounded(points), out_of: rounded(out_of), parts })
        }
    }

    pub fn value(&self) -> Option<f64> {
        match self {
            Self::Earned(mark) | Self::Overridden(mark) => Some(*mark),
            Self::Pending { .. } | Self::Mistyped(_) | Self::Missing => None,
        }
    }

    /// What has to be known about it, if anything.
    pub fn remark(&self) -> Option<String> {
        match self {
            Self::Earned(_) | Self::Missing => None,
            Self::Overridden(_) => Some("nota puesta a mano".to_owned()),
            Self::Pending { points, out_of, parts } => Some(format!(
                "lleva {points} de {out_of} puntos, y falta corregir a mano {}",
                listed(parts)
            )),
            Self::Mistyped(why) => Some(why.clone()),
        }
    }

    /// Whether this is a text that `remark` gives.
    pub fn is_remark(text: &str) -> bool {
        ["nota puesta a mano", ", y falta corregir a mano ", ", y ahí va un número de 0 a "]
            .iter()
            .any(|words| text.contains(words))
    }

    /// The remark, and then the one on the work itself.
    pub fn reason(&self, on_the_work: &str) -> String {
        match (self.remark(), on_the_work) {
            (None, _) => on_the_work.to_owned(),
            (Some(remark), "") => remark,
            (Some(remark), _) => format!("{remark}; {on_the_work}"),
        }
    }
}

fn out_of_ten(share: f64) -> f64 {
    rounded(10.0 * share)
}

pub fn rounded(number: f64) -> f64 {
    // The small nudge keeps a half such as 6.125, which binary sums may leave just short, going up.
    (100.0 * number + 1e-6).round() / 100.0
}

pub fn points_in(typed: &Typed, title: &str, most: f64) -> Result<Option<f64>, String> {
    let Some(text) = typed.get(title) else { return Ok(None) };
    match text.trim().replace(',', ".").parse() {
        Ok(points) if (0.0..=most).contains(&points) => Ok(Some(points)),
        _ => Err(format!("en «{title}» dice «{text}», y ahí va un número de 0 a {most}")),
    }
}
