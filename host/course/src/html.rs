//! Users' text within HTML.

use hotbout_rules::text::escape_lines;

/// Text that shows as it is, with no control characters.
pub fn escape(text: &str) -> String {
    let text = escape_lines(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
