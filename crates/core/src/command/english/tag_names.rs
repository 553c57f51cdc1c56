//! How `lexicon.txt` writes tags and cues.

use super::tags::{Ask, Breadth, Cue, Link, Noun, Person, Tag, Verb};
use crate::command::{
    ProblemKind,
    request::{Condition, Extent, Kind, Level, Mode, Operation, Property, Scale, Shift, State, Unit},
};

impl Tag {
    /// The tag that a line of the lexicon begins with.
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name.split(' ').collect::<Vec<_>>()[..] {
            ["any", kind] => Self::Head(Noun { kind: look_up(KINDS, kind)?, breadth: Breadth::Any }),
            ["loose", kind] => Self::Head(Noun { kind: look_up(KINDS, kind)?, breadth: Breadth::Loose }),
            ["exact", kind] => Self::Head(Noun { kind: look_up(KINDS, kind)?, breadth: Breadth::Exact }),
            ["use", kind] => Self::Verb(Verb::Use(look_up(KINDS, kind)?)),
            ["do", operation] => Self::Verb(Verb::Do(look_up(OPERATIONS, operation)?)),
            [way @ ("more" | "less"), scale] => Self::Comparative(shift(scale, way == "more")?),
            [way @ ("much" | "little"), scale] => Self::Adjective(shift(scale, way == "much")?),
            [way @ ("most" | "least"), scale] => Self::Extreme(shift(scale, way == "most")?),
            [sign @ ("state" | "unstate"), condition] => {
                Self::State(State { condition: look_up(CONDITIONS, condition)?, is_negated: sign == "unstate" })
            }
            ["seconds", seconds] => Self::TimeUnit { seconds: seconds.parse().ok()? },
            _ => look_up(PLAIN_TAGS, name)?,
        })
    }
}

impl Cue {
    pub(super) fn named(name: &str) -> Option<Self> {
        look_up(CUES, name)
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(own, _)| *own == name).map(|(_, value)| *value)
}

fn shift(scale: &str, up: bool) -> Option<Shift> {
    Some(Shift { scale: look_up(SCALES, scale)?, up })
}

const KINDS: &[(&str, Kind)] = &[
    ("light", Kind::Light),
    ("plug", Kind::Plug),
    ("fan", Kind::Fan),
    ("covering", Kind::Covering),
    ("window", Kind::Window),
    ("door", Kind::Door),
    ("gate", Kind::Gate),
    ("lock", Kind::Lock),
    ("valve", Kind::Valve),
    ("sprinkler", Kind::Sprinkler),
    ("thermostat", Kind::Thermostat),
    ("air_conditioner", Kind::AirConditioner),
    ("heating", Kind::Heating),
    ("water_heater", Kind::WaterHeater),
    ("humidifier", Kind::Humidifier),
    ("player", Kind::Player),
    ("television", Kind::Television),
    ("speaker", Kind::Speaker),
    ("playback", Kind::Playback),
    ("vacuum", Kind::Vacuum),
    ("mower", Kind::Mower),
    ("scene", Kind::Scene),
    ("list", Kind::List),
    ("sensor", Kind::Sensor),
    ("person", Kind::Person),
    ("everything", Kind::Everything),
    ("appliance", Kind::Appliance),
];

const OPERATIONS: &[(&str, Operation)] = &[
    ("off", Operation::Off),
    ("toggle", Operation::Toggle),
    ("start", Operation::Start),
    ("stop", Operation::Stop),
    ("open", Operation::Open),
    ("close", Operation::Close),
    ("lock", Operation::Lock),
    ("unlock", Operation::Unlock),
    ("play", Operation::Play),
    ("pause", Operation::Pause),
    ("next", Operation::Next),
    ("previous", Operation::Previous),
    ("mute", Operation::Mute),
    ("unmute", Operation::Unmute),
    ("dock", Operation::Dock),
];

const SCALES: &[(&str, Scale)] = &[
    ("any", Scale::Any),
    ("brightness", Scale::Brightness),
    ("harshness", Scale::Harshness),
    ("warmth", Scale::Warmth),
    ("force", Scale::Force),
    ("loudness", Scale::Loudness),
];

const CONDITIONS: &[(&str, Condition)] = &[
    ("on", Condition::On),
    ("open", Condition::Open),
    ("locked", Condition::Locked),
    ("playing", Condition::Playing),
    ("paused", Condition::Paused),
    ("muted", Condition::Muted),
    ("docked", Condition::Docked),
    ("home", Condition::Home),
];

const CUES: &[(&str, Cue)] = &[
    ("teller", Cue::Teller),
    ("past_tense", Cue::PastTense),
    ("modal", Cue::Modal),
    ("asking", Cue::Asking),
    ("every", Cue::Every),
    ("any", Cue::Any),
    ("some", Cue::Some),
    ("plural", Cue::Plural),
    ("more", Cue::More),
    ("less", Cue::Less),
    ("like", Cue::Like),
    ("but", Cue::But),
    ("symptom", Cue::Symptom),
    ("storey", Cue::Storey),
    ("area", Cue::Area),
    ("outdoors", Cue::Outdoors),
    ("scene", Cue::Scene),
    ("run", Cue::Run),
    ("waiting", Cue::Waiting),
    ("now", Cue::Now),
    ("taking_back", Cue::TakingBack),
    ("finished", Cue::Finished),
    ("shopping", Cue::Shopping),
    ("noise", Cue::Noise),
    ("question_mark", Cue::QuestionMark),
];

const PLAIN_TAGS: &[(&str, Tag)] = &[
    ("head_suffix", Tag::HeadSuffix),
    ("head_tail", Tag::HeadTail),
    ("modifier", Tag::Modifier),
    ("place", Tag::Place),
    ("room", Tag::Room),
    ("room_word", Tag::RoomWord),
    ("floor", Tag::Floor),
    ("near", Tag::Near),
    ("there", Tag::There),
    ("too", Tag::Too),
    ("very", Tag::Very),
    ("not", Tag::Not),
    ("enough", Tag::Enough),
    ("on", Tag::On),
    ("off", Tag::Off),
    ("up", Tag::Up),
    ("down", Tag::Down),
    ("bit", Tag::Bit),
    ("fully", Tag::Fully),
    ("tone", Tag::Tone),
    ("number_word", Tag::NumberWord),
    ("half", Tag::Half),
    ("scene", Tag::Scene),
    ("colour", Tag::Colour),
    ("shade", Tag::Shade),
    ("except", Tag::Except),
    ("the", Tag::The),
    ("a", Tag::A),
    ("it", Tag::It),
    ("and", Tag::And),
    ("comma", Tag::Comma),
    ("filler", Tag::Filler),
    ("greeting", Tag::Greeting),
    ("because", Tag::Because),
    ("no", Tag::No),
    ("unknown", Tag::Unknown),
    ("here", Tag::Extent(Extent::Here)),
    ("everywhere", Tag::Extent(Extent::Everywhere)),
    ("indoors", Tag::Extent(Extent::Indoors)),
    ("verb turn", Tag::Verb(Verb::Turn)),
    ("verb set", Tag::Verb(Verb::Set)),
    ("verb wish", Tag::Verb(Verb::Wish)),
    ("verb leave", Tag::Verb(Verb::Leave)),
    ("verb cancel", Tag::Verb(Verb::Cancel)),
    ("verb add", Tag::Verb(Verb::Add)),
    ("verb remove", Tag::Verb(Verb::Remove)),
    ("is named", Tag::Is(Person::Named)),
    ("is speaker", Tag::Is(Person::Speaker)),
    ("is it", Tag::Is(Person::It)),
    ("is other", Tag::Is(Person::Other)),
    ("property brightness", Tag::Property(Property::Brightness)),
    ("property colour", Tag::Property(Property::Colour)),
    ("property colour_temperature", Tag::Property(Property::ColourTemperature)),
    ("property position", Tag::Property(Property::Position)),
    ("property temperature", Tag::Property(Property::Temperature)),
    ("property speed", Tag::Property(Property::Speed)),
    ("property mode", Tag::Property(Property::Mode)),
    ("property volume", Tag::Property(Property::Volume)),
    ("property humidity", Tag::Property(Property::Humidity)),
    ("property battery", Tag::Property(Property::Battery)),
    ("unit percent", Tag::Unit(Unit::Percent)),
    ("unit kelvin", Tag::Unit(Unit::Kelvin)),
    ("unit degrees", Tag::Unit(Unit::Degrees)),
    ("unit celsius", Tag::Unit(Unit::Celsius)),
    ("unit fahrenheit", Tag::Unit(Unit::Fahrenheit)),
    ("level low", Tag::Level(Level::Low)),
    ("level medium", Tag::Level(Level::Medium)),
    ("level high", Tag::Level(Level::High)),
    ("mode cool", Tag::Mode(Mode::Cool)),
    ("mode heat", Tag::Mode(Mode::Heat)),
    ("mode dry", Tag::Mode(Mode::Dry)),
    ("mode fan_only", Tag::Mode(Mode::FanOnly)),
    ("mode auto", Tag::Mode(Mode::Auto)),
    ("mode reading", Tag::Mode(Mode::Reading)),
    ("mode romance", Tag::Mode(Mode::Romance)),
    ("mode eco", Tag::Mode(Mode::Eco)),
    ("mode soft", Tag::Mode(Mode::Soft)),
    ("mode candle_light", Tag::Mode(Mode::CandleLight)),
    ("ask what", Tag::Ask(Ask::What)),
    ("ask how", Tag::Ask(Ask::How)),
    ("ask how_many", Tag::Ask(Ask::HowMany)),
    ("ask whether", Tag::Ask(Ask::Whether)),
    ("ask other", Tag::Ask(Ask::Other)),
    ("link to", Tag::Link(Link::To)),
    ("link at", Tag::Link(Link::At)),
    ("link in", Tag::Link(Link::In)),
    ("link with", Tag::Link(Link::With)),
    ("link by", Tag::Link(Link::By)),
    ("link from", Tag::Link(Link::From)),
    ("link of", Tag::Link(Link::Of)),
    ("link for", Tag::Link(Link::For)),
    ("refuse negation", Tag::Refuse(ProblemKind::Negation)),
    ("refuse timer", Tag::Refuse(ProblemKind::Timer)),
    ("refuse condition", Tag::Refuse(ProblemKind::Condition)),
    ("refuse exception", Tag::Refuse(ProblemKind::Exception)),
    ("refuse unsupported", Tag::Refuse(ProblemKind::Unsupported)),
    ("refuse weather", Tag::Refuse(ProblemKind::Weather)),
    ("refuse calendar", Tag::Refuse(ProblemKind::Calendar)),
    ("refuse search", Tag::Refuse(ProblemKind::Search)),
];
