//! When a game was played, however a spreadsheet has respelled it.

use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::Offset;

const DATES: [&str; 18] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%b %d %Y",
    "%d.%m.%y",
    "%d/%m/%y",
    "%m/%d/%y",
    "%d-%b-%y",
];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

/// A row's place in time. Rows compare by it, so sorting the sheet changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct When {
    /// Seconds since 1970.
    pub second: i64,
    /// The row's line where the time alone cannot order it; otherwise 0.
    line: u64,
}

impl When {
    pub fn at(second: i64) -> Self {
        Self { second, line: 0 }
    }

    /// Whether the row's own cell gave the very second.
    pub fn is_exact(self) -> bool {
        self.line == 0
    }

    /// Reads the time cell on `line`. If that is not certain, or is after the `latest` time
    /// that can be true, the game counts as played just after the `previous` row's.
    pub fn read(cell: &str, line: u64, previous: Self, latest: Timestamp) -> Self {
        let time = cell.parse().ok().or_else(|| serial(cell)).or_else(|| respelled(cell));
        let Some(time) = time.filter(|&time| time <= latest) else {
            return Self { line, ..previous };
        };
        let has_seconds = cell.split_once(':').is_some_and(|(_, rest)| rest.get(2..3) == Some(":"));
        Self { second: time.as_second(), line: if has_seconds { 0 } else { line } }
    }
}

/// A date that a spreadsheet shows as a plain number: days since 30 December 1899.
fn serial(cell: &str) -> Option<Timestamp> {
    const DAYS_TO_1970: f64 = 25_569.0;
    let days = cell.replace(',', ".").parse::<f64>().ok().filter(|&days| days > DAYS_TO_1970)?;
    Timestamp::from_second(((days - DAYS_TO_1970) * 86_400.0).round() as i64).ok()
}

/// A time without a zone, taken as UTC. `3/4/2026` has two readings, and so none.
fn respelled(cell: &str) -> Option<Timestamp> {
    let cell = cell.trim_end_matches(" UTC");
    let (date, time) = match cell.find(':') {
        Some(colon) => {
            let (date, time) = cell.split_at(cell[..colon].rfind([' ', 'T'])?);
            let time = TIMES.iter().find_map(|format| Time::strptime(format, &time[1..]).ok())?;
            (date.trim_end_matches([' ', ',']), time)
        }
        None => (cell, Time::midnight()),
    };
    let readings = DATES.iter().filter_map(|format| Date::strptime(format, date).ok());
    // `%Y` would take the day in 14/03/26 for the year 14.
    let mut readings = readings.filter(|date| date.year() > 99);
    let date = readings.next()?;
    let certain = readings.all(|other| other == date);
    Offset::UTC.to_timestamp(date.to_datetime(time)).ok().filter(|_| certain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn respelled_times_are_read_only_when_certain() {
        let read = |cell| When::read(cell, 1, When::default(), Timestamp::MAX).second;
        // `date -u -d 2026-03-14T15:11:12 +%s`
        let second = 1_773_501_072;
        for cell in [
            "2026-03-14T15:11:12Z",
            "2026-03-14T16:11:12+01:00",
            "2026-03-14 15:11:12",
            "14.03.2026 15:11:12",
            "14/3/2026 15:11:12",
            "3/14/26 15:11:12",
            "46095,632778",
            "3/14/2026 3:11:12 PM",
            "March 14, 2026, 15:11:12",
        ] {
            assert_eq!(read(cell), second, "{cell}");
        }
        assert_eq!(read("2026/03/14 15:11"), second - 12);
        for cell in ["3/4/2026 15:11", "4/3/26", "", "yesterday", "####", ":", "é:"] {
            assert_eq!(read(cell), 0, "{cell}");
        }
    }
}
