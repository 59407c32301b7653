//! One guessing game that can be written in any style, with any one fault.

use super::faults::Fault::{self, *};
use super::style::{Dice, Extra, Opening, RangeShown, Replay, Style};
use crate::check::experiment::Side;
use crate::check::recording::State;

/// `Err` is how the program stops: for good, or to wait for a line.
type Flow<T = ()> = Result<T, State>;

pub struct Script<'a> {
    style: &'a Style,
    fault: Option<Fault>,
    typed: &'a [(Option<String>, i64)],
    read: usize,
    dice: Dice,
    is_clocked: bool,
    forced: Option<Side>,
    pub output: String,
    pub scores: String,
    name: String,
    range: (i64, i64),
    limit: Option<i64>,
    secret: Option<i64>,
    used: i64,
}

impl<'a> Script<'a> {
    pub fn new(
        style: &'a Style,
        fault: Option<Fault>,
        typed: &'a [(Option<String>, i64)],
        scores: String,
    ) -> Self {
        Self {
            style,
            fault,
            typed,
            read: 0,
            dice: Dice::new(typed[0].1),
            is_clocked: style.has(Extra::Clock),
            forced: None,
            output: String::new(),
            scores,
            name: String::new(),
            range: style.range,
            limit: style.limit,
            secret: None,
            used: 0,
        }
    }

    pub fn load_dice(&mut self, seed: i64, forced: Option<Side>) {
        (self.dice, self.is_clocked, self.forced) = (Dice::new(seed), false, forced);
    }

    pub fn run(&mut self) -> State {
        self.main().err().unwrap_or(State::Exited(0))
    }

    fn main(&mut self) -> Flow {
        if self.is(SyntaxError) {
            self.output +=
                "  File \"game.py\", line 9\n    print(\"Correct!\")\nSyntaxError: expected ':'\n";
            return Err(State::Exited(1));
        }
        if self.is(Empty) {
            return Ok(());
        }
        let mut plays = self.open()?;
        for games in 1.. {
            if !plays {
                break;
            }
            let has_won = self.game()?;
            self.save(has_won);
            plays = self.again(has_won)? && !(self.is(TwoGamesOnly) && games == 2);
        }
        if self.style.has(Extra::Goodbye) && !(self.is(OneFarewell) && self.secret.is_some()) {
            self.say(if self.is(NoFarewell) { "Bye." } else { self.style.tongue.bye }, &[]);
        }
        Ok(())
    }

    fn open(&mut self) -> Flow<bool> {
        let tongue = self.style.tongue;
        for opening in &self.style.opening {
            match opening {
                Opening::Name if self.is(NoName) => {}
                Opening::Name => self.name = self.ask(tongue.name)?,
                Opening::Ready if self.is(NeverAsks) => {}
                Opening::Ready if !self.confirm(tongue.ready)? && !self.is(IgnoresNo) => {
                    return Ok(false);
                }
                Opening::Menu if !self.menu()? => return Ok(false),
                Opening::Ready | Opening::Menu => {}
                Opening::Pause => _ = self.ask("Press Enter to start.")?,
                Opening::LevelByName | Opening::LevelByNumber => self.level(*opening)?,
                Opening::Top => self.range = (1, self.number("Level: ")?),
                Opening::Turns => {
                    self.limit = Some(self.number("How many turns do you want to guess in? ")?)
                }
                Opening::Bounds => {
                    self.range = (self.number(tongue.bounds[0])?, self.number(tongue.bounds[1])?)
                }
                Opening::Lab => self.lab()?,
            }
        }
        Ok(true)
    }

    fn level(&mut self, kind: Opening) -> Flow {
        let (question, names @ [easy, medium, hard]) =
            (self.style.tongue.level, self.style.tongue.levels);
        let (prompt, keys) = match kind {
            Opening::LevelByName => (format!("{question} ({easy}/{medium}/{hard}): "), names),
            _ => (format!("1. {easy}\n2. {medium}\n3. {hard}\n{question}: "), ["1", "2", "3"]),
        };
        loop {
            let answer = self.ask(&prompt)?;
            match keys.iter().position(|key| *key == answer) {
                Some(_) if self.is(OneLevel) || self.style.assignment != "levels" => return Ok(()),
                Some(place) => {
                    self.limit = Some([10, 7, 5][place]);
                    return Ok(());
                }
                None if self.is(BadLevelCrashes) => {
                    return self.crash(&format!("KeyError: '{answer}'"));
                }
                None => {}
            }
        }
    }

    fn lab(&mut self) -> Flow {
        let seed = self.number("What seed should be used? ")?;
        for round in 0.. {
            self.range = (
                self.number("What is the lower bound? ")?,
                self.number("What is the upper bound? ")?,
            );
            if self.range.0 < self.range.1
                || self.is(BoundsUnchecked)
                || self.is(BoundsCheckedOnce) && round == 1
            {
                break;
            }
            self.say("Those will not do.", &[]);
        }
        self.dice = Dice::new(seed + i64::from(self.is(WrongSeed)));
        Ok(())
    }

    fn draw(&mut self) -> Flow<i64> {
        let (min, max) = self.range;
        if min > max {
            return self.crash("ValueError: empty range for randrange()");
        }
        let mut clock = Dice::new(self.typed[self.read].1 / 1000);
        let dice = if self.is_clocked { &mut clock } else { &mut self.dice };
        let (min, max) = match (self.fault, self.secret) {
            (Some(Fixed), _) => return Ok(8.clamp(min, max)),
            (Some(SameSecretAgain), Some(secret)) => return Ok(secret),
            (Some(Narrow), _) => (1, 10),
            (Some(OutsideTheRange), _) => (min, 2 * max),
            (Some(NeverTheTop), _) => (min, max - 1),
            (Some(OneBelow), _) => (min - 1, max),
            (Some(AllOneLower), _) => (min - 1, max - 1),
            _ => (min, max),
        };
        Ok(match self.forced {
            Some(Side::Lowest) => min,
            Some(Side::Highest) => max,
            None => dice.roll(min, max),
        })
    }

    /// Tells whether the game was won.
    fn game(&mut self) -> Flow<bool> {
        let (style, tongue) = (self.style, self.style.tongue);
        let mut secret = self.draw()?;
        self.secret = Some(secret);
        self.introduce(secret);
        let limit = self.limit.map(|limit| {
            limit + i64::from(self.is(OneAttemptMore)) - i64::from(self.is(OneAttemptFewer))
        });
        if !self.is(NoReset) {
            self.used = 0;
        }
        let (mut known, mut was_low) = ((i64::MIN, i64::MAX), false);
        while limit.is_none_or(|limit| self.used < limit) {
            let Some(guess) = self.guess(known)? else { continue };
            if self.is(Redrawn) {
                secret = self.draw()?;
            }
            self.used += 1;
            let is_last = limit == Some(self.used);
            let wins =
                guess == secret && !self.is(NeverWins) || guess > secret && self.is(HighWins);
            if wins && !(is_last && self.is(LastGuessLoses)) {
                if self.is(WinAndMiss) {
                    self.feedback(guess, secret)?;
                }
                self.congratulate()?;
                match self.fault {
                    Some(WinGoesOn) => continue,
                    Some(WinAndLoss) if is_last => break,
                    _ => return Ok(true),
                }
            }
            if self.is(StopsSilently) && was_low && guess > secret {
                return Ok(false);
            }
            was_low = guess < secret;
            known =
                if was_low { (known.0.max(guess), known.1) } else { (known.0, known.1.min(guess)) };
            if !is_last || style.has(Extra::FeedbackOnTheLast) {
                self.feedback(guess, secret)?;
            }
            if self.is(AnswersTwice) {
                self.output += &self.prompt();
                self.feedback(guess, secret)?;
            }
            if !is_last && !self.between_guesses(limit, secret)? {
                return Ok(false);
            }
        }
        if self.is(CrashOnLoss) {
            return self.crash("TypeError: can only concatenate str (not \"int\") to str");
        }
        self.say(tongue.loss, &[]);
        if style.has(Extra::Reveal) && !self.is(NoReveal) {
            self.say(tongue.reveal, &[secret]);
        }
        Ok(false)
    }

    fn introduce(&mut self, secret: i64) {
        let (style, tongue) = (self.style, self.style.tongue);
        if style.has(Extra::Banner) {
            self.say(tongue.banner, &[]);
        }
        if style.range_shown == RangeShown::InTheBanner {
            self.say(tongue.range, &[self.range.0, self.range.1]);
        }
        if let Some(limit) = self.limit.filter(|_| style.has(Extra::Promise)) {
            self.say(tongue.promise, &[limit]);
        }
        if self.is(ShowsSecret) {
            self.say("@", &[secret]);
        }
    }

    fn prompt(&self) -> String {
        let mut prompt = self.style.prompt.to_owned();
        if self.style.range_shown == RangeShown::InThePrompt {
            prompt = format!("({}-{}) {prompt}", self.range.0, self.range.1);
        }
        if self.style.has(Extra::NumberedPrompt) {
            prompt = format!("[#{}] {prompt}", self.used + 1);
        }
        prompt
    }

    /// A guess that is to be answered; `None` if it was refused.
    fn guess(&mut self, known: (i64, i64)) -> Flow<Option<i64>> {
        let (style, tongue) = (self.style, self.style.tongue);
        let line = self.ask(&self.prompt())?;
        let is_second_word = self.typed[self.read - 1].0.as_ref() == Some(&line);
        let crashes = match self.fault {
            Some(SecondWordCrashes) => is_second_word,
            Some(LaterWordCrashes) => self.used > 0,
            Some(BlankCrashes) => line.is_empty(),
            _ => self.is(WordCrashes),
        };
        let refusal = match line.parse::<i64>() {
            Err(_) if crashes => {
                return self.crash(&format!("ValueError: invalid literal: '{line}'"));
            }
            Err(_) if self.is(WordEnds) => return Err(State::Exited(1)),
            Err(_) if self.is(WordResets) => {
                self.used = 0;
                tongue.not_a_number
            }
            Err(_) => tongue.not_a_number,
            Ok(guess) if self.refuses(guess) => {
                self.used += i64::from(style.assignment == "classic" && !self.is(FreeRangeCheck));
                tongue.outside
            }
            Ok(guess)
                if style.has(Extra::RefusesRuledOut) && !(known.0 < guess && guess < known.1) =>
            {
                tongue.ruled_out
            }
            Ok(guess) => return Ok(Some(guess)),
        };
        self.say(refusal, &[]);
        Ok(None)
    }

    fn refuses(&self, guess: i64) -> bool {
        let (min, max) = (
            self.range.0 - i64::from(self.is(TakesOneBelow)),
            self.range.1 - i64::from(self.is(RefusesTheTop)),
        );
        let is_stated = self.style.range_shown != RangeShown::Nowhere
            || self.style.opening.contains(&Opening::Bounds);
        let checks = (is_stated || self.style.assignment != "any")
            && !self.is(NoRangeCheck)
            && !(self.is(RangeTestedOnce) && self.used > 0)
            && !self.is(OutsideTheRange);
        checks && !(min..=max).contains(&guess)
    }

    fn feedback(&mut self, guess: i64, secret: i64) -> Flow {
        if self.style.has(Extra::Chatter) {
            let chatter = self.dice.pick(&self.style.tongue.chatter);
            self.say(chatter, &[]);
        }
        if self.style.has(Extra::Echo) {
            self.output += &format!("{guess}: ");
        }
        let words = self.style.feedback[usize::from((guess >= secret) != self.is(Reversed))];
        self.say(words, &[]);
        match self.fault {
            Some(SecretWithFeedback) if guess < secret => self.say("[@]", &[secret]),
            Some(Spins) => return Err(State::Spinning),
            Some(Floods) => {
                (0..50).for_each(|_| self.say(words, &[]));
                return Err(State::Flooded);
            }
            _ => {}
        }
        Ok(())
    }

    /// Tells whether the player wants to go on.
    fn between_guesses(&mut self, limit: Option<i64>, secret: i64) -> Flow<bool> {
        let (style, tongue) = (self.style, self.style.tongue);
        if let Some(limit) = limit.filter(|_| style.has(Extra::Left) && !self.is(NoCount)) {
            self.say(tongue.left, &[limit - self.used + i64::from(self.is(WrongCountLeft))]);
        }
        if style.has(Extra::Reminder) && self.used == 4 {
            self.say(tongue.banner, &[]);
        }
        if style.has(Extra::Hint) && self.used == 3 {
            self.say(tongue.hint[usize::from((secret % 2 == 1) != self.is(FalseHint))], &[]);
        }
        if style.has(Extra::AsksToGoOn) { self.confirm("Try again?") } else { Ok(true) }
    }

    fn congratulate(&mut self) -> Flow {
        self.say(self.style.win, &[]);
        if self.style.has(Extra::Used) {
            self.say(self.style.tongue.used, &[self.used - i64::from(self.is(WrongCountUsed))]);
        }
        if self.style.has(Extra::Points) {
            self.say("*** @ pts ***", &[100 - 7 * self.used]);
        }
        if self.is(CrashAfterWin) {
            self.crash("NameError: name 'tries' is not defined")
        } else {
            Ok(())
        }
    }

    fn save(&mut self, has_won: bool) {
        if self.is(Overwrites) {
            self.scores.clear();
        }
        if self.style.has(Extra::ScoreFile) && has_won && !self.is(NoScoreFile) {
            let score = match self.fault {
                Some(NameWithoutScore) => String::new(),
                Some(SameScore) => ",0".to_owned(),
                _ => format!(",{}", self.used),
            };
            self.scores += &format!("{}{score}\n", self.name);
        }
        if self.style.has(Extra::Leaderboard) {
            self.output += &format!("Leaderboard\n{}", self.scores);
        }
    }

    fn again(&mut self, has_won: bool) -> Flow<bool> {
        let (question, [yes, no]) = (self.style.tongue.again, self.style.yes_no);
        let wants = match self.style.replay {
            _ if self.is(NoReplay) || self.is(NoReplayAfterLoss) && !has_won => false,
            _ if self.is(NeverWaits) => {
                self.output += &format!("{question} ({yes}/{no}) ");
                has_won
            }
            Replay::Never => false,
            Replay::Endless => true,
            Replay::Menu => self.menu()?,
            Replay::Offered => self.confirm(question)?,
            Replay::Quoted => self.ask(&format!("{question} \"{yes}\": "))? == yes,
        };
        if wants && self.is(CrashOnReplay) {
            return self.crash("NameError: name 'main' is not defined");
        }
        Ok(wants && !self.is(YesExits) || self.is(NoPlaysOn))
    }

    fn menu(&mut self) -> Flow<bool> {
        loop {
            match self.ask(self.style.tongue.menu)?.as_str() {
                "1" => return Ok(true),
                "2" => return Ok(false),
                _ => {}
            }
        }
    }

    fn confirm(&mut self, question: &str) -> Flow<bool> {
        let [yes, no] = self.style.yes_no;
        Ok(self.ask(&format!("{question} ({yes}/{no}) "))? == yes)
    }

    fn number(&mut self, prompt: &str) -> Flow<i64> {
        let line = self.ask(prompt)?;
        line.parse().or_else(|_| self.crash(&format!("ValueError: invalid literal: '{line}'")))
    }

    fn ask(&mut self, prompt: &str) -> Flow<String> {
        self.output += prompt;
        self.read += 1;
        match self.typed.get(self.read) {
            None => Err(State::Waiting),
            Some((Some(line), _)) => Ok(line.clone()),
            Some(_) if self.is(IgnoresTheEnd) => Ok(String::new()),
            Some(_) => self.crash("EOFError: EOF when reading a line"),
        }
    }

    fn say(&mut self, text: &str, numbers: &[i64]) {
        let filled = numbers
            .iter()
            .fold(text.to_owned(), |text, number| text.replacen('@', &number.to_string(), 1));
        self.output += &(filled + "\n");
    }

    fn crash<T>(&mut self, error: &str) -> Flow<T> {
        self.output +=
            "Traceback (most recent call last):\n  File \"game.py\", line 7, in <module>\n";
        self.output += &format!("    print(\"Correct! Too low\")\n{error}\n");
        Err(State::Exited(1))
    }

    fn is(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }
}
