//! Words with several senses take theirs from their neighbours. The lexicon lists the senses, and these rules choose.

use super::{
    tags::{Ask, Cue, Link, Person, Tag, Verb},
    token::{ANY_LIGHT, CLOSE, OPEN, STOP, Token, cue_before, tag_at, tag_before},
};
use crate::command::{
    ProblemKind, Span,
    request::{Kind, Mode, Operation, Property, Timing},
};

/// The first rule that gives a sense holds.
const RULES: [fn(&Context) -> Option<Tag>; 9] =
    [told_or_asked, before_mode, in_quantity, as_fan, as_noun, in_name, as_verb, as_degree, as_small_word];

pub(super) fn choose(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let context = Context::new(tokens, at);
        if let Some(sense) = RULES.iter().find_map(|rule| rule(&context)) {
            tokens[at].tag = sense;
        }
    }
}

/// Takes out the words that have no bearing, and joins a shade to its colour.
pub(super) fn drop_fillers(tokens: Vec<Token>, ignored: &mut Vec<Span>) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        match (kept.last_mut(), token.tag) {
            (_, Tag::Filler | Tag::Greeting) => ignored.push(token.span),
            // A pause in the middle of a phrase: "turn the, uh, lamp on".
            (None | Some(Token { tag: Tag::The | Tag::Link(_) | Tag::Comma, .. }), Tag::Comma)
                if !token.has(Cue::QuestionMark) => {}
            (Some(shade @ Token { tag: Tag::Shade, .. }), Tag::Colour) => {
                shade.absorb(&token);
                shade.tag = Tag::Colour;
            }
            _ => kept.push(token),
        }
    }
    kept
}

/// A token among its neighbours. Those before it have their final senses, and those after their usual ones.
struct Context<'a> {
    tokens: &'a [Token],
    at: usize,
    token: &'a Token,
    before: Tag,
    next: Tag,
}

impl<'a> Context<'a> {
    fn new(tokens: &'a [Token], at: usize) -> Self {
        Self { tokens, at, token: &tokens[at], before: tag_before(tokens, at, 1), next: tag_at(tokens, at + 1) }
    }

    /// Nearest first.
    fn clause_so_far(&self) -> impl Iterator<Item = &Token> {
        self.tokens[..self.at].iter().rev().take_while(|token| !token.tag.is_joint())
    }

    fn rest_of_clause(&self) -> impl Iterator<Item = &Token> {
        self.tokens[self.at + 1..].iter().take_while(|token| !token.tag.is_joint())
    }

    fn follows(&self, verb: Verb) -> bool {
        self.clause_so_far().any(|token| token.tag == Tag::Verb(verb))
    }

    fn opens_clause(&self) -> bool {
        self.before.is_joint()
            || self.before == Tag::Filler
            || self.before == Tag::Link(Link::To) && self.follows(Verb::Wish)
    }

    /// It is what something is to be set to.
    fn is_goal(&self) -> bool {
        matches!(self.before, Tag::Link(Link::To | Link::In | Link::From))
    }

    fn leads_to_mode(&self) -> bool {
        self.rest_of_clause().any(|token| token.tag == Tag::Property(Property::Mode))
    }
}

/// Sentences that look like commands, but tell or ask.
fn told_or_asked(context: &Context) -> Option<Tag> {
    let Context { tokens, at, token, next, .. } = *context;
    let is_wished = context.follows(Verb::Wish);
    // "I closed the blinds", but not "it would be nice if you closed them".
    let tells_the_past = token.has(Cue::PastTense) && cue_before(tokens, at) == Some(Cue::Teller) && !is_wished;
    let is_in_question = || context.clause_so_far().any(|token| matches!(token.tag, Tag::Ask(_)));
    // "Can the light turn off?", but not "can the light be turned off?".
    let asks_what_can_be = token.has(Cue::Modal)
        && context.clause_so_far().all(|token| matches!(token.tag, Tag::Filler | Tag::Greeting))
        && next == Tag::The
        && !tokens.iter().any(|token| token.has(Cue::Asking));
    (tells_the_past && !is_in_question() || asks_what_can_be).then_some(Tag::Ask(Ask::Other))
}

/// "Guest mode", "cold mode", "hold movie mode".
fn before_mode(context: &Context) -> Option<Tag> {
    let Context { token, next, .. } = *context;
    match token.tag {
        _ if next == Tag::Property(Property::Mode) => token.sense(|sense| matches!(sense, Tag::Mode(_) | Tag::Scene)),
        Tag::Verb(Verb::Leave) if next == Tag::Scene => Some(Tag::Verb(Verb::Do(Operation::Off))),
        Tag::Verb(Verb::Leave) if context.leads_to_mode() => Some(Tag::Verb(Verb::Wish)),
        Tag::Verb(Verb::Cancel) if context.leads_to_mode() || next.kind() == Some(Kind::Scene) => {
            Some(Tag::Verb(Verb::Do(Operation::Off)))
        }
        Tag::Verb(Verb::Cancel) if matches!(next, Tag::Verb(Verb::Use(_))) => token.as_sense(Tag::Verb(STOP)),
        Tag::Verb(_) if context.leads_to_mode() || next.kind() == Some(Kind::Scene) => {
            token.as_sense(Tag::Verb(Verb::Wish))
        }
        Tag::Scene => token.as_sense(Tag::Room),
        _ => None,
    }
}

/// "22 C", "in 5 min", "after an hour".
fn in_quantity(context: &Context) -> Option<Tag> {
    let Context { tokens, at, token, before, next } = *context;
    let follows_number = matches!(before, Tag::Number(_));
    let is_time = matches!(tag_before(tokens, at, 2), Tag::Link(Link::In | Link::For));
    match token.tag {
        Tag::Ordinal(2) if follows_number || before == Tag::A => Some(Tag::TimeUnit { seconds: 1 }),
        _ if follows_number && is_time => token.sense(|sense| matches!(sense, Tag::TimeUnit { .. } | Tag::Unit(_))),
        _ if follows_number => token.sense(|sense| matches!(sense, Tag::Unit(_))),
        Tag::Refuse(_) if matches!(next, Tag::Number(_) | Tag::A | Tag::Half) => token.as_sense(Tag::Link(Link::In)),
        Tag::Too if matches!(next, Tag::Number(_)) => token.as_sense(Tag::Link(Link::To)),
        // "Knock two degrees off the heating."
        Tag::Off if matches!(before, Tag::Unit(_) | Tag::Bit) && matches!(next, Tag::The | Tag::It) => Some(Tag::Down),
        // "The lamp now and the TV in five minutes": the later time is not the lamp's.
        Tag::Filler if token.has(Cue::Now) && next.is_joint() => {
            let is_time_unit = |token: &Token| matches!(token.tag, Tag::TimeUnit { .. });
            let is_set_against = tokens[at..].iter().any(is_time_unit) && !context.clause_so_far().any(is_time_unit);
            (is_set_against && !before.is_joint()).then_some(Tag::Time(Timing::NOW))
        }
        _ => None,
    }
}

/// "Fan" is a device, unless it is an air conditioner's mode or the speed of its air.
fn as_fan(context: &Context) -> Option<Tag> {
    let Context { tokens, at, token, before, next } = *context;
    let speed = token.as_sense(Tag::Property(Property::Speed))?;
    if token.tag.kind() != Some(Kind::Fan) {
        let follows_fan = before == speed || before.kind() == Some(Kind::Fan) && !matches!(next, Tag::On | Tag::Off);
        return follows_fan.then_some(speed);
    }
    if context.is_goal() && next != speed && !context.follows(Verb::Wish) {
        return Some(Tag::Mode(Mode::FanOnly));
    }
    let has_climate =
        tokens.iter().any(|token| matches!(token.tag.kind(), Some(Kind::AirConditioner | Kind::Thermostat)));
    let is_about_speed = tokens[at.saturating_sub(4)..].iter().any(|token| {
        use Tag::{Adjective, Comparative, Down, Extreme, Half, Level, Up};
        token.tag == speed
            || matches!(token.tag, Level(_) | Extreme(_) | Half | Comparative(_) | Adjective(_) | Up | Down)
    });
    (has_climate && is_about_speed && !matches!(before, Tag::Modifier | Tag::Unknown)).then_some(speed)
}

/// "The dimmer", "the front door lock", "heating off".
fn as_noun(context: &Context) -> Option<Tag> {
    let Context { token, before, next, .. } = *context;
    let noun = token.sense(|sense| matches!(sense, Tag::Head(_))).filter(|_| !matches!(token.tag, Tag::Head(_)))?;
    let is_head = |token: &Token| matches!(token.tag, Tag::Head(_) | Tag::It);
    let has_other_noun = context.clause_so_far().any(is_head) || context.rest_of_clause().any(is_head);
    let follows_any_verb =
        context.clause_so_far().any(|token| matches!(token.tag, Tag::Verb(_) | Tag::Is(_) | Tag::Ask(_)));
    let is_noun = match (token.tag, before) {
        // "The window light", "the track lights".
        (Tag::Modifier, _) => !matches!(next, Tag::Head(_) | Tag::Modifier),
        (Tag::Scene, _) => before == Tag::The && !matches!(next, Tag::Head(_)) && !next.is_nominal(),
        (Tag::Mode(_), Tag::The) => !has_other_noun,
        (_, Tag::The) => true,
        _ if matches!(next, Tag::The | Tag::It) || context.is_goal() => false,
        // "Make the kitchen dimmer", against "turn up the kitchen dimmer".
        (Tag::Comparative(_), _) => {
            let has_own_effect =
                |token: &Token| token.tag.is_effect() && !matches!(token.tag, Tag::Verb(verb) if verb.is_weak());
            !has_other_noun
                && (context.clause_so_far().any(has_own_effect) || context.rest_of_clause().any(has_own_effect))
        }
        (Tag::Verb(Verb::Turn), Tag::Head(_)) => false,
        // "Vacuum, return to base."
        (Tag::Verb(Verb::Use(_)), Tag::Comma) => matches!(next, Tag::Verb(_) | Tag::On | Tag::Off),
        (Tag::Verb(_), Tag::Head(_)) => follows_any_verb || matches!(next, Tag::Property(_) | Tag::Is(_)),
        (Tag::Verb(_), Tag::Verb(Verb::Do(_)) | Tag::On | Tag::Off | Tag::A) => !has_other_noun && next != Tag::Room,
        (Tag::Verb(_), _) if !before.is_nominal() && before != Tag::Floor => false,
        _ => !has_other_noun,
    };
    is_noun.then_some(noun)
}

/// "The pool house", "the open area", "light blue", "lamp U".
fn in_name(context: &Context) -> Option<Tag> {
    let Context { tokens, at, token, before, next } = *context;
    let follows_name = matches!(before, Tag::Room | Tag::Modifier | Tag::Place)
        || before == Tag::Unknown && tag_before(tokens, at, 2) == Tag::The;
    let ends_name = matches!(next, Tag::Link(Link::To | Link::In) | Tag::On | Tag::Off) || next.is_joint();
    match token.tag {
        Tag::Head(noun) if next == Tag::Colour && noun == ANY_LIGHT => context.is_goal().then_some(Tag::Shade),
        _ if next == Tag::Colour => token.as_sense(Tag::Shade),
        Tag::Extent(_) if follows_name => token.as_sense(Tag::RoomWord),
        Tag::Verb(OPEN) if before == Tag::The && matches!(next, Tag::Room | Tag::RoomWord) => {
            token.as_sense(Tag::Place)
        }
        Tag::Filler if token.is_letter() && matches!(before, Tag::Head(_)) && ends_name => Some(Tag::Unknown),
        Tag::Property(_) if matches!(next, Tag::Head(_)) => token.as_sense(Tag::Modifier),
        // "The track lights."
        Tag::Head(noun) if noun.kind == Kind::Playback && matches!(next, Tag::Head(_)) => token.as_sense(Tag::Modifier),
        // "On level 2", "the second level".
        Tag::Filler if token.has(Cue::Storey) => {
            let is_numbered = matches!(next, Tag::Number(_))
                && matches!(before, Tag::On | Tag::Link(Link::In) | Tag::The)
                && !matches!(tag_at(tokens, at + 2), Tag::Unit(_));
            (is_numbered || matches!(before, Tag::Ordinal(_))).then_some(Tag::Modifier)
        }
        // "The power", "the usage".
        Tag::Verb(_) if before == Tag::The && !matches!(token.tag, Tag::Verb(Verb::Do(_) | Verb::Use(_))) => {
            Some(Tag::Unknown)
        }
        _ => None,
    }
}

/// "Cool the bedroom", "water the lawn", "next song", "I want the door locked".
fn as_verb(context: &Context) -> Option<Tag> {
    let Context { tokens, token, before, next, .. } = *context;
    let verb = || {
        token.sense(|sense| matches!(sense, Tag::Verb(Verb::Do(_) | Verb::Use(_) | Verb::Set) | Tag::Comparative(_)))
    };
    let takes_object = matches!(next, Tag::The | Tag::It | Tag::Extent(_) | Tag::Room);
    match token.tag {
        Tag::Mode(_) if takes_object && !context.is_goal() && before != Tag::On => verb(),
        Tag::Head(_) | Tag::Property(_) if matches!(next, Tag::The | Tag::It) && context.opens_clause() => verb(),
        Tag::Head(_) if next == Tag::Room && context.opens_clause() => verb(),
        Tag::Property(Property::Position) if takes_object => verb(),
        Tag::State(_) if context.follows(Verb::Wish) || context.follows(Verb::Leave) => {
            verb().or(token.as_sense(Tag::On))
        }
        // "Send the vacuum home."
        Tag::Extent(_)
            if context.follows(Verb::Turn)
                && context.clause_so_far().any(is_robot)
                && !matches!(before, Tag::The | Tag::Link(Link::In)) =>
        {
            verb()
        }
        Tag::And => {
            let is_other_effect = |token: &Token| match token.tag {
                Tag::Verb(Verb::Do(operation)) => !matches!(operation, Operation::Play | Operation::Next),
                Tag::Verb(verb) => !verb.is_weak(),
                Tag::On | Tag::Number(_) => false,
                tag => tag.is_effect(),
            };
            let names_other_device = |token: &Token| token.tag.kind().is_some_and(|kind| !is_about_playing(kind));
            let is_alone = !tokens.iter().any(|token| is_other_effect(token) || names_other_device(token));
            verb().filter(|_| next.kind() == Some(Kind::Playback) || is_alone)
        }
        // "Set A and B to turn on."
        Tag::Verb(Verb::Turn) if before == Tag::Link(Link::To) && matches!(next, Tag::On | Tag::Off) => {
            (!context.follows(Verb::Wish) && context.clause_so_far().count() > 2).then_some(Tag::Filler)
        }
        // "The light switch."
        Tag::Verb(Verb::Turn) if matches!(before, Tag::Head(_)) && !matches!(next, Tag::It | Tag::Link(Link::To)) => {
            token.as_sense(Tag::Filler)
        }
        _ => None,
    }
}

fn is_robot(token: &Token) -> bool {
    matches!(token.tag.kind(), Some(Kind::Vacuum | Kind::Mower))
}

fn is_about_playing(kind: Kind) -> bool {
    matches!(kind, Kind::Playback | Kind::Player | Kind::Speaker | Kind::Television)
}

/// "Too high", "so dark", "a cool tone".
fn as_degree(context: &Context) -> Option<Tag> {
    let Context { tokens, at, token, before, next } = *context;
    let adjective = || token.sense(|sense| matches!(sense, Tag::Adjective(_)));
    let leads_to_degree = matches!(
        next,
        Tag::Adjective(_) | Tag::Too | Tag::Very | Tag::Bit | Tag::Level(_) | Tag::Mode(_) | Tag::Head(_)
    );
    match token.tag {
        // "That's so cool" is praise.
        Tag::Mode(Mode::Cool) if before == Tag::Very => Some(Tag::Unknown),
        // "Something cool like sky blue."
        Tag::Mode(_) | Tag::Adjective(_) if tokens.get(at + 1).is_some_and(|next| next.has(Cue::Like)) => {
            Some(Tag::Filler)
        }
        Tag::Mode(_) if matches!(before, Tag::Comparative(_)) || next == Tag::Tone => adjective(),
        Tag::Mode(_) | Tag::Level(_) if matches!(before, Tag::Too | Tag::Very | Tag::Not | Tag::Ask(Ask::How)) => {
            adjective()
        }
        Tag::Link(Link::To) if matches!(before, Tag::Is(_)) && matches!(next, Tag::Adjective(_)) => {
            token.as_sense(Tag::Too)
        }
        // "The baby is asleep so dim the light."
        Tag::Very if starts_consequence(context) => {
            token.as_sense(Tag::Comma).or((!leads_to_degree).then_some(Tag::Filler))
        }
        Tag::Too | Tag::Very if !leads_to_degree => Some(Tag::Filler),
        _ => None,
    }
}

fn starts_consequence(context: &Context) -> bool {
    let Context { tokens, at, before, next, .. } = *context;
    let leads_to_command =
        matches!(next, Tag::Verb(_) | Tag::Filler) || matches!(tag_at(tokens, at + 2), Tag::The | Tag::It);
    !matches!(before, Tag::Is(_))
        && context.clause_so_far().any(|token| matches!(token.tag, Tag::Is(_)))
        && leads_to_command
}

fn as_small_word(context: &Context) -> Option<Tag> {
    let Context { tokens, at, token, before, next } = *context;
    let filler = token.as_sense(Tag::Filler);
    match token.tag {
        // "I wish it were dimmer."
        Tag::Ask(_) if context.follows(Verb::Wish) => filler,
        Tag::Refuse(ProblemKind::Negation) | Tag::Unknown if at == 0 && filler.is_some() => filler,
        Tag::Ordinal(1) if at == 0 && matches!(next, Tag::Verb(_) | Tag::Comma | Tag::Filler) => Some(Tag::Filler),
        // "Turn of the light."
        Tag::Link(Link::Of) => {
            let ends_clause =
                matches!(next, Tag::Comma | Tag::Filler) && (context.follows(Verb::Turn) || context.follows(CLOSE));
            (before == Tag::Verb(Verb::Turn) || ends_clause).then_some(Tag::Off)
        }
        // "I left the light on, turn it off."
        Tag::Place if cue_before(tokens, at) == Some(Cue::Teller) => token.as_sense(Tag::Because),
        // "Back on", "right here".
        Tag::Place if before != Tag::The => filler.filter(|_| {
            let ends_verb =
                next.is_joint() && context.clause_so_far().any(|token| matches!(token.tag, Tag::Verb(Verb::Turn)));
            matches!(next, Tag::On | Tag::Off | Tag::Up | Tag::Down | Tag::Link(Link::To))
                && !matches!(before, Tag::Head(noun) if noun.kind == Kind::Covering)
                || matches!(next, Tag::Extent(_) | Tag::There)
                || ends_verb && !matches!(before, Tag::Head(_))
        }),
        Tag::Is(Person::It) if next == Tag::Verb(Verb::Do(Operation::Dock)) => Some(Tag::The),
        Tag::Is(Person::It)
            if matches!(next, Tag::Property(_) | Tag::Head(_) | Tag::Tone) && next.kind() != Some(Kind::Scene) =>
        {
            token.as_sense(Tag::It)
        }
        Tag::The if next.is_joint() && tokens.get(at + 1).is_none() || next == Tag::On => token.as_sense(Tag::It),
        Tag::Link(Link::By) | Tag::Filler if matches!(before, Tag::Head(_)) && next == Tag::The => {
            token.as_sense(Tag::Near)
        }
        // A name that is called out: "hey Robbie", "Robbie, lights off".
        Tag::Unknown if before == Tag::Greeting || at == 0 && next == Tag::Comma && tokens.len() > 2 => {
            Some(Tag::Filler)
        }
        Tag::Extent(_) | Tag::No if at == 0 && next == Tag::Comma && tokens.len() > 2 => Some(Tag::Filler),
        _ => None,
    }
}
