//! The object diagram, read back from its SVG.
#![cfg(test)]

#[path = "common/seeded.rs"]
mod seeded;

use pepita::render::diagram::{Diagram, Field, Node, Shape, svg};
use proptest::collection::vec;
use proptest::prelude::*;
use roxmltree::Document;
use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};

type Element<'a> = roxmltree::Node<'a, 'a>;
type Point = (f64, f64);

fn field(targets: Vec<usize>) -> Field {
    Field { name: "amigo".to_owned(), value: "otro".to_owned(), targets }
}

fn object(attributes: Vec<Field>) -> Node {
    Node { title: "objeto".to_owned(), shape: Shape::Own, parent: None, attributes }
}

#[derive(Clone, Copy, Debug)]
struct Area {
    min: Point,
    max: Point,
}

impl Area {
    fn between(one: Point, other: Point) -> Self {
        let min = (one.0.min(other.0), one.1.min(other.1));
        Self { min, max: (one.0.max(other.0), one.1.max(other.1)) }
    }

    fn overlaps(self, other: Self) -> bool {
        let along_x = self.min.0 < other.max.0 && other.min.0 < self.max.0;
        along_x && self.min.1 < other.max.1 && other.min.1 < self.max.1
    }

    fn holds(self, (x, y): Point) -> bool {
        (self.min.0..=self.max.0).contains(&x) && (self.min.1..=self.max.1).contains(&y)
    }
}

fn number(element: Element, name: &str) -> f64 {
    element.attribute(name).unwrap().parse().unwrap()
}

fn children<'a>(group: Element<'a>, tag: &'a str) -> impl Iterator<Item = Element<'a>> {
    group.children().filter(move |child| child.has_tag_name(tag))
}

fn box_of(card: Element) -> Area {
    let rect = children(card, "rect").next().unwrap();
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(rect, name));
    Area::between((x, y), (x + width, y + height))
}

fn points_of(line: Element) -> Vec<Point> {
    let end = |segment| match segment {
        Ok(Segment::MoveTo { x, y } | Segment::LineTo { x, y }) => (x, y),
        Ok(Segment::Quadratic { x, y, .. }) => (x, y),
        other => panic!("unexpected {other:?}"),
    };
    SimplifyingPathParser::from(line.attribute("d").unwrap()).map(end).collect()
}

/// Checks that nothing overlaps and that the arrows are the references. Answers width / height.
fn check(diagram: &Diagram) -> f64 {
    let text = svg(diagram);
    let document = Document::parse(&text).unwrap();
    let root = document.root_element();
    let page = Area::between((0.0, 0.0), (number(root, "width"), number(root, "height")));
    let (references, cards): (Vec<_>, Vec<_>) =
        children(root, "g").partition(|group| group.attribute("class") == Some("referencia"));

    let boxes: Vec<Area> = cards.into_iter().map(box_of).collect();
    assert_eq!(boxes.len(), diagram.objects.len() + diagram.variables.len());
    for (index, area) in boxes.iter().enumerate() {
        assert!(page.holds(area.max) && !boxes[..index].iter().any(|other| other.overlaps(*area)));
    }

    let box_at = |point| boxes.iter().position(|area| area.holds(point)).unwrap();
    let mut drawn = Vec::new();
    for group in references {
        for (line, head) in children(group, "path").zip(children(group, "polygon")) {
            let points = points_of(line);
            for &[from, to] in points.array_windows() {
                let stretch = Area::between(from, to);
                assert!(page.holds(to) && !boxes.iter().any(|area| area.overlaps(stretch)));
            }
            let tip = svgtypes::PointsParser::from(head.attribute("points").unwrap()).next();
            drawn.push((box_at(points[0]), box_at(tip.unwrap())));
        }
    }
    drawn.sort_unstable();
    assert_eq!(drawn, references_of(diagram));
    page.max.0 / page.max.1
}

/// Sorted, as places among the objects and then the variables.
fn references_of(diagram: &Diagram) -> Vec<(usize, usize)> {
    let objects = diagram.objects.iter().map(|object| &object.attributes[..]);
    let mut references = Vec::new();
    for (from, fields) in objects.chain(diagram.variables.chunks(1)).enumerate() {
        for field in fields {
            let targets = (0..diagram.objects.len()).filter(|to| field.targets.contains(to));
            references.extend(targets.map(|to| (from, to)));
        }
    }
    references.sort_unstable();
    references
}

#[test]
fn big_diagrams_are_shaped_like_a_slide() {
    let loose = |count| vec![object(vec![field(vec![])]); count];
    let ring = |count| (1..=count).map(|next| object(vec![field(vec![next % count])])).collect();
    let diagrams = [
        Diagram { variables: vec![], objects: loose(50) },
        Diagram { variables: vec![field((0..50).collect())], objects: loose(50) },
        Diagram { variables: vec![field(vec![0])], objects: ring(50) },
        Diagram { variables: vec![], objects: ring(200) },
    ];
    for aspect in diagrams.iter().map(check) {
        assert!((1.2..2.4).contains(&aspect), "{aspect}");
    }
}

#[test]
fn an_empty_diagram_and_a_self_reference_are_drawn() {
    check(&Diagram::default());
    check(&Diagram { variables: vec![], objects: vec![object(vec![field(vec![0])])] });
}

#[test]
fn builtin_objects_look_different() {
    let objects =
        vec![Node { shape: Shape::Builtin, parent: None, ..object(vec![]) }, object(vec![])];
    let text = svg(&Diagram { variables: vec![], objects });
    let document = Document::parse(&text).unwrap();
    let titles = children(document.root_element(), "g").flat_map(|card| children(card, "path"));
    let fills: Vec<_> = titles.map(|title| title.attribute("fill")).collect();
    assert_ne!(fills[0], fills[1]);
}

/// What a reader sees of a text that is used as a title, a name and a value.
fn shown(text: &str) -> Vec<String> {
    let field = Field { name: text.to_owned(), value: text.to_owned(), targets: vec![] };
    let objects = vec![Node { title: text.to_owned(), ..object(vec![field.clone()]) }];
    let svg = svg(&Diagram { variables: vec![field], objects });
    let document = Document::parse(&svg).unwrap();
    let texts = children(document.root_element(), "g").flat_map(|card| card.descendants());
    texts.filter(Element::is_text).filter_map(|node| node.text().map(str::to_owned)).collect()
}

#[test]
fn the_users_text_stays_text() {
    for text in ["</text><script>x()</script>", "&amp; ]]> \"ñandú\" <!--", "🐟 魚"] {
        assert_eq!(shown(text), [text; 5]);
    }
    assert_eq!(shown("a\u{1b}\nb\u{ffff}"), ["a\\u{1b} b\\u{ffff}"; 5]);
    assert_eq!(shown(&"&".repeat(5000)), vec!["&".repeat(31) + "…"; 5]);
}

/// Some targets repeat, and some are not objects at all.
fn any_diagram() -> impl Strategy<Value = Diagram> {
    (1..50_usize, 2..5_usize).prop_flat_map(|(count, fan)| {
        let fields = move |most| vec(vec(0..count * 2, 0..fan).prop_map(field), 0..most);
        (fields(8), vec(fields(4).prop_map(object), count))
            .prop_map(|(variables, objects)| Diagram { variables, objects })
    })
}

proptest! {
    #![proptest_config(seeded::config(256))]

    #[test]
    fn arrows_join_the_right_boxes_and_cross_none(diagram in any_diagram()) {
        check(&diagram);
    }
}
