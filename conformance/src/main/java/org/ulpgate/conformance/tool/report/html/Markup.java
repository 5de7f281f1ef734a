package org.ulpgate.conformance.tool.report.html;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Builds HTML. Tags and classes come from the code; all text is escaped on its way in. */
final class Markup {
  private final StringBuilder html = new StringBuilder();
  private final Deque<String> open = new ArrayDeque<>();

  /** Opens an element; attributes are names and values in turn. */
  Markup open(String tag, String... attributes) {
    html.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      html.append(' ').append(attributes[i]).append("=\"");
      text(attributes[i + 1]);
      html.append('"');
    }
    html.append('>');
    open.push(tag);
    return this;
  }

  Markup close() {
    html.append("</").append(open.pop()).append('>');
    return this;
  }

  Markup element(String tag, String text, String... attributes) {
    return open(tag, attributes).text(text).close();
  }

  Markup row(String cell, List<String> texts, String... attributes) {
    open("tr", attributes);
    texts.forEach(text -> element(cell, text));
    return close();
  }

  /** Text in which backticks set formulas off. */
  Markup prose(String text) {
    String[] pieces = text.split("`", -1);
    for (int i = 0; i < pieces.length; i++) {
      if (i % 2 == 0) {
        text(pieces[i]);
      } else {
        element("code", pieces[i]);
      }
    }
    return this;
  }

  Markup text(String text) {
    html.append(
        text.replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("\"", "&quot;"));
    return this;
  }

  @Override
  public String toString() {
    return html.toString();
  }
}
