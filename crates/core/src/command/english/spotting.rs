//! Gives every word its usual meaning, or marks it unknown. `senses` then reconsiders those that have several.

use super::{
    colours,
    lexicon::{ENGLISH, Entry},
    numbers::{number, ordinal, ordinal_word, tenths},
    own_names::{OwnNames, can_be_overruled},
    tags::{Breadth, Link, Noun, Tag, Verb},
    token::{ANY_LIGHT, Token, tag_before},
    words::Word,
};
use crate::command::{
    ProblemKind, Span,
    request::{Kind, Operation, Property},
};

/// How far back "the one in the hall" looks for its noun, in tokens.
const NOUN_REACH: usize = 24;

/// A reading of the words at one place, and how many of them it takes.
type Reading = (usize, Token);

pub(super) fn spot(words: &[Word], home: &OwnNames) -> Vec<Token> {
    let texts: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
    let is_shouted = words.iter().filter(|word| word.is_all_capitals).count() * 2 > words.len();
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    while at < words.len() {
        let spot = Spot { words: &texts[at..], before: &tokens, home };
        let (count, mut token) = spot.longest();
        token.span = words[at].span.through(words[at + count - 1].span);
        let follows_possessive = at > 0 && words[at - 1].apostrophe_from_end.is_some();
        match words[at].apostrophe_from_end {
            Some(from_end) if count == 1 && can_own(token.tag) => {
                token = Token::new(Tag::Possessive, &words[at].text, token.span);
                token.text.insert(token.text.len() - from_end, '\'');
            }
            // "The lamp's light."
            _ if follows_possessive && token.tag == Tag::Head(ANY_LIGHT) && matches!(spot.previous(), Tag::Head(_)) => {
                token.tag = Tag::Property(Property::Brightness);
            }
            _ if count == 1 && spot.is_part_of_name(token.tag) => token = Token::new(Tag::Place, texts[at], token.span),
            _ if token.tag == Tag::Unknown && words[at].is_all_capitals && !is_shouted => {
                token.text = token.text.to_uppercase();
            }
            _ => token = spot.repeated_noun(token.span).filter(|_| count == 1).unwrap_or(token),
        }
        tokens.push(token);
        at += count;
    }
    tokens
}

/// "Mia's" is a possessive, but "it's" and "the kitchen's" keep their meanings.
fn can_own(tag: Tag) -> bool {
    use Tag::{Ask, Extent, Filler, Floor, Head, Is, Refuse, Room, RoomWord, TimeUnit};
    !matches!(
        tag,
        Is(_) | Ask(_) | Filler | Refuse(_) | Head(_) | Room | RoomWord | Extent(_) | Floor | TimeUnit { .. }
    ) && tag != Tag::Verb(Verb::Wish)
}

fn reading_of(entry: &Entry, senses: &'static [Tag]) -> Reading {
    let token = Token::new(entry.tag(), &entry.text, Span::default());
    (entry.words.len(), Token { senses, cue: entry.cue, is_plural: entry.is_plural, ..token })
}

/// One place in the sentence.
struct Spot<'a> {
    /// From here on.
    words: &'a [&'a str],
    before: &'a [Token],
    home: &'a OwnNames,
}

impl Spot<'_> {
    fn previous(&self) -> Tag {
        tag_before(self.before, self.before.len(), 1)
    }

    fn usual_tag_after(&self, count: usize) -> Tag {
        match &self.words[count..] {
            [] | [",", ..] => Tag::Comma,
            rest => ENGLISH.matches(rest).next().map_or(Tag::Unknown, Entry::tag),
        }
    }

    /// Of equally long readings, the home's own name wins, then a number, then the lexicon, then a colour.
    fn longest(&self) -> Reading {
        let english = ENGLISH.matches(self.words).find(|entry| self.can_be(entry));
        let own = self.home.phrases.matches(self.words).find(|own| self.can_be_own(own, english));
        let plain = |count, tag, text: &str| (count, Token::new(tag, text, Span::default()));
        let colour = colours::leading(self.words).filter(|_| !self.is_light_a_device());
        let readings = [
            colour.map(|(count, name)| plain(count, Tag::Colour, &name)),
            english.map(|entry| reading_of(entry, &entry.senses)),
            self.number(english.is_some()).map(|(count, tag, text)| plain(count, tag, &text)),
            own.map(|entry| reading_of(entry, &[])),
        ];
        readings.into_iter().flatten().max_by_key(|(count, _)| *count).unwrap_or_else(|| match self.words[0] {
            "," => plain(1, Tag::Comma, ","),
            time if time.contains(':') => plain(1, Tag::Refuse(ProblemKind::Timer), time),
            room if room.ends_with("room") && room != "mushroom" => plain(1, Tag::Room, room),
            word => plain(1, Tag::Unknown, word),
        })
    }

    fn number(&self, is_in_lexicon: bool) -> Option<(usize, Tag, String)> {
        if let Some(place) = ordinal(self.words[0]) {
            return Some((1, Tag::Ordinal(place), ordinal_word(place)?.into()));
        }
        let may_be_number = !is_in_lexicon || ["a", "one", "minus"].contains(&self.words[0]);
        let (count, value) = may_be_number.then(|| number(self.words))??;
        Some((count, Tag::Number(value), tenths(value)))
    }

    /// Whether a phrase of the lexicon is more than its words' chance meeting.
    fn can_be(&self, entry: &Entry) -> bool {
        let next = || self.usual_tag_after(entry.words.len());
        match entry.tag() {
            // "Turn the kitchen light up."
            Tag::Verb(Verb::Use(Kind::Light)) => !self.is_light_a_device(),
            Tag::Property(Property::Brightness) if entry.words.len() > 1 => {
                matches!(self.previous(), Tag::The | Tag::Comparative(_))
            }
            // "The night light", "the morning lamp".
            Tag::Refuse(ProblemKind::Timer) => next().kind() != Some(Kind::Light),
            // "Let the lamp go back on", "go back to base".
            Tag::Verb(Verb::Do(Operation::Previous)) if entry.words.len() > 1 => {
                !matches!(next(), Tag::Off | Tag::Up | Tag::Down)
            }
            // "The room 1 light", "a lower level of brightness".
            Tag::Extent(_) if entry.words.len() > 1 => {
                let rest = &self.words[entry.words.len()..];
                rest.is_empty()
                    || number(rest).is_none_or(|(count, _)| {
                        !matches!(self.usual_tag_after(entry.words.len() + count), Tag::Head(_) | Tag::Modifier)
                    })
            }
            Tag::Floor => next() != Tag::Link(Link::Of) || self.previous() != Tag::A,
            Tag::Bit => !matches!(self.words, ["a", "shade", "of", ..] | ["some", "more", "light", ..]),
            _ => true,
        }
    }

    /// A name of one word that is also an English one needs some sign that it is meant: a scene may be called "Bright".
    fn can_be_own(&self, own: &Entry, english: Option<&Entry>) -> bool {
        let Some(english) = english.filter(|english| own.words.len() == 1 && english.words.len() == 1) else {
            return true;
        };
        let next = self.usual_tag_after(1);
        let opens_clause = self.previous().is_joint() || self.previous() == Tag::Filler;
        match english.tag() {
            Tag::Verb(_) | Tag::Comparative(_) | Tag::Adjective(_) if matches!(next, Tag::The | Tag::It) => false,
            Tag::Filler | Tag::Greeting if opens_clause && next != Tag::Comma && next.is_effect() => false,
            Tag::Verb(_) if opens_clause && own.tag() != Tag::Room => false,
            _ if own.tag() == Tag::Room || own.tag() == Tag::Floor => true,
            tag if tag.is_nominal() => true,
            Tag::Head(_) | Tag::Scene | Tag::Filler | Tag::Refuse(ProblemKind::Timer) => true,
            _ => {
                let is_started = self.previous() == Tag::Verb(Verb::Do(Operation::Start));
                is_started || next == Tag::Property(Property::Mode) || self.previous() == Tag::The
            }
        }
    }

    /// "Make the light blue" has no light blue in it.
    fn is_light_a_device(&self) -> bool {
        let has_device = || self.before.iter().rev().take(8).any(|token| matches!(token.tag, Tag::Head(_) | Tag::It));
        self.words[0] == "light"
            && match self.previous() {
                Tag::Link(Link::To | Link::In | Link::With | Link::From) | Tag::A | Tag::It | Tag::Property(_) => false,
                Tag::Comma | Tag::Filler | Tag::And => self.words.get(1) != Some(&"up") && self.words.len() <= 2,
                Tag::Head(noun) => noun.kind != Kind::Light || noun.breadth == Breadth::Exact,
                Tag::Room | Tag::RoomWord | Tag::Extent(_) => !has_device(),
                _ => true,
            }
    }

    fn is_part_of_name(&self, tag: Tag) -> bool {
        let Some(next) = self.words.get(1) else { return false };
        let follows_article = self.previous() == Tag::The;
        if *next == "room" && follows_article {
            return self.can_name_room(tag);
        }
        let may_begin_name = follows_article || !matches!(tag, Tag::Verb(_) | Tag::Comparative(_) | Tag::Ask(_));
        can_be_overruled(tag) && may_begin_name && self.home.has_pair(self.words[0], next)
    }

    /// Before "room", nearly any word is part of a name: "the changing room", "in the cold room".
    fn can_name_room(&self, tag: Tag) -> bool {
        match tag {
            Tag::Adjective(_) => tag_before(self.before, self.before.len(), 2) == Tag::Link(Link::In),
            Tag::Refuse(kind) => kind != ProblemKind::Exception,
            Tag::Head(Noun { kind, .. }) => kind != Kind::Light,
            _ => can_be_overruled(tag) || matches!(tag, Tag::Property(_)),
        }
    }

    /// "The one in the hall", "the kitchen ones" and "the wall one" repeat an earlier device, and are no number.
    fn repeated_noun(&self, span: Span) -> Option<Token> {
        let is_plural = match self.words {
            ["one", "percent" | "%", ..] => return None,
            ["one", ..] => false,
            ["ones", ..] => true,
            _ => return None,
        };
        let noun = self.before.iter().rev().take(NOUN_REACH).find(|token| matches!(token.tag, Tag::Head(_)));
        let pronoun = Token::new(Tag::It, self.words[0], span);
        match ([3, 2, 1].map(|back| tag_before(self.before, self.before.len(), back)), noun) {
            ([.., Tag::Modifier | Tag::Place], Some(noun)) => Some(Token { span, is_plural, ..noun.clone() }),
            ([.., Tag::The | Tag::Verb(Verb::Do(Operation::Next | Operation::Previous))], _) => Some(pronoun),
            ([lead, Tag::The, Tag::Room | Tag::Floor], _) if lead != Tag::Link(Link::In) => Some(pronoun),
            _ => is_plural.then_some(pronoun),
        }
    }
}
