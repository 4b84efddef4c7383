//! Keeps the links of a copy of the manual from leading to parts of the checkout that it lacks.

use super::Files;

/// In each Markdown file, makes plain text of the links to what is not among `files`, and drops such images.
pub fn drop_dead_links(files: &mut Files) {
    let pages = files.iter().filter(|(path, _)| path.ends_with(".md"));
    let mended = pages.map(|(path, bytes)| {
        let leads =
            |target: &str| resolve(path, target).is_none_or(|file| files.contains_key(&file));
        let mut fenced = false;
        let text = String::from_utf8_lossy(bytes);
        let lines = text.split_inclusive('\n').map(|line| {
            fenced ^= line.starts_with("```");
            if fenced {
                line.into()
            } else {
                keep_links(line, leads)
            }
        });
        (path.clone(), lines.collect::<String>().into_bytes())
    });
    let mended: Files = mended.collect();
    files.extend(mended);
}

/// The file that a link on `page` leads to, unless that is the page itself or is on the web.
fn resolve(page: &str, target: &str) -> Option<String> {
    let file = target
        .split('#')
        .next()
        .filter(|file| !file.is_empty() && !file.contains("://"))?;
    let mut parts = Vec::from_iter(page.split('/'));
    parts.pop();
    for part in file.split('/') {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    Some(parts.join("/"))
}

fn keep_links(mut line: &str, leads: impl Fn(&str) -> bool) -> String {
    let mut kept = String::new();
    while let Some((opening, rest)) = line.split_once("](")
        && let Some((before, words)) = opening.rsplit_once('[')
        && let Some((target, after)) = rest.split_once(')')
    {
        match before.strip_suffix('!') {
            _ if leads(target) => kept += &line[..line.len() - after.len()],
            Some(before_image) => kept += before_image,
            None => kept.extend([before, words]),
        }
        line = after;
    }
    kept + line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_that_lead_nowhere_are_dropped() {
        let live = "[a](b.md#x) [b](../src/c.rs) [c](#here) [d](https://example.com/e)\n```\nf[0](g)\n```\n";
        let page = format!("{live}See [the tests](../tests/a.rs).![A frog](frog.png)\n");
        let files = [("docs/a.md", &*page), ("docs/b.md", ""), ("src/c.rs", "")];
        let mut files = Files::from(files.map(|(path, text)| (path.into(), text.into())));
        drop_dead_links(&mut files);
        assert_eq!(
            String::from_utf8_lossy(&files["docs/a.md"]),
            format!("{live}See the tests.\n")
        );
    }
}
