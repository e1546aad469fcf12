//! Dates. One never changes: `masDias` and its like answer another.

use chrono::{Datelike, Months, NaiveDate, TimeDelta};

use crate::diagnostics::{WEEKDAYS, values};
use crate::runtime::heap::{Answer, Call, Message, Messages, Value};
use crate::text::Problem;

/// A shorter year is most likely a day: `fecha(15, 3, 27)`.
const YEARS: std::ops::RangeInclusive<i64> = 100..=9999;

pub static DATE: Messages<Value> = &[&[
    Message::query("dia()", "El día del mes, desde 1.", |call| Ok(this(call).day().into())),
    Message::query("mes()", "De 1 a 12.", |call| Ok(this(call).month().into())),
    Message::query("año()", "El año.", |call| Ok(i64::from(this(call).year()).into())),
    Message::query("diaDeLaSemana()", "De \"lunes\" a \"domingo\".", |call| {
        Ok(WEEKDAYS[this(call).weekday().num_days_from_monday() as usize].into())
    }),
    Message::query("masDias(n)", "Otra fecha, n días después; si n es negativo, antes.", |call| {
        let days = TimeDelta::try_days(call.integer(0)?);
        in_calendar(days.and_then(|days| this(call).checked_add_signed(days)))
    }),
    Message::query(
        "masMeses(n)",
        "Otra fecha, n meses después. Si a ese mes le falta el día, es su último.",
        |call| months_later(call, 1),
    ),
    Message::query("masAños(n)", "Otra fecha, n años después.", |call| months_later(call, 12)),
    Message::query("between(a, b)", "Si está de a hasta b, con las dos incluidas.", |call| {
        let (first, last) = (date(call, 0)?, date(call, 1)?);
        if first > last {
            return Err(call.out_of_range(1, "una fecha que no sea anterior a la de a").into());
        }
        Ok((first..=last).contains(&this(call)).into())
    }),
    Message::query("max(otra)", "", |call| Ok(Value::Date(this(call).max(date(call, 0)?)))),
    Message::query("min(otra)", "", |call| Ok(Value::Date(this(call).min(date(call, 0)?)))),
    Message::query("anio()", "", |call| Ok(i64::from(this(call).year()).into())),
    Message::query("masAnios(n)", "", |call| months_later(call, 12)),
]];

/// `fecha(año, mes, dia)`
pub fn new(call: &Call<Value>) -> Answer {
    let order = "el orden es año, mes y día: fecha(2027, 3, 15)";
    let part = |index, range| call.whole(index, range).map_err(|problem| problem.hint(order));
    let (year, month, day) =
        (part(0, YEARS)? as i32, part(1, 1..=12)? as u32, part(2, 1..=31)? as u32);
    NaiveDate::from_ymd_opt(year, month, day).map(Value::Date).ok_or_else(|| {
        let days =
            NaiveDate::from_ymd_opt(year, month, 1).map_or(0, |first| first.num_days_in_month());
        values::no_such_day(year, month, day, days).into()
    })
}

fn this(call: &Call<Value>) -> NaiveDate {
    if let Value::Date(date) = call.receiver { *date } else { NaiveDate::default() }
}

fn date(call: &Call<Value>, index: usize) -> Result<NaiveDate, Problem> {
    let Value::Date(date) = call.arguments[index] else {
        return Err(call.wrong(index, "una fecha"));
    };
    Ok(date)
}

fn months_later(call: &Call<Value>, months_each: i64) -> Answer {
    let months = call.integer(0)?.saturating_mul(months_each);
    let distance = Months::new(months.unsigned_abs().try_into().unwrap_or(u32::MAX));
    let shift =
        if months < 0 { NaiveDate::checked_sub_months } else { NaiveDate::checked_add_months };
    in_calendar(shift(this(call), distance))
}

fn in_calendar(date: Option<NaiveDate>) -> Answer {
    match date {
        Some(date) if YEARS.contains(&date.year().into()) => Ok(Value::Date(date)),
        _ => Err(Problem::new("esa fecha no existe: los años van de 100 a 9999").into()),
    }
}
