// Lessons and statements. A statement comes from a link, so its HTML, links and images stay text.
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type Child, make } from "./dom";

export function markdown(text: string): Child[] {
  try {
    return nodes(Lexer.lex(text));
  } catch {
    return [make("pre", {}, text)];
  }
}

function nodes(tokens: Token[] = []): Child[] {
  return (tokens as MarkedToken[]).map(node);
}

function node(token: MarkedToken): Child {
  switch (token.type) {
    case "space":
      return null;
    case "heading":
      return make(token.depth === 1 ? "h2" : "h3", {}, ...nodes(token.tokens));
    case "paragraph":
      return make("p", {}, ...nodes(token.tokens));
    case "blockquote":
    case "strong":
    case "em":
      return make(token.type, {}, ...nodes(token.tokens));
    case "code":
      return make("pre", {}, token.text);
    case "codespan":
      return make("code", {}, token.text);
    case "br":
    case "hr":
      return make(token.type);
    case "list":
      return make(token.ordered ? "ol" : "ul", {}, ...token.items.map((item) => make("li", {}, ...nodes(item.tokens))));
    case "table":
      return make("table", {}, make("thead", {}, row("th", token.header)), make("tbody", {}, ...token.rows.map((cells) => row("td", cells))));
    case "text":
      return token.tokens ? make("span", {}, ...nodes(token.tokens)) : token.raw;
    case "escape":
      return token.text;
    default:
      return token.raw;
  }
}

function row(tag: "th" | "td", cells: Tokens.TableCell[]): Child {
  return make("tr", {}, ...cells.map((cell) => make(tag, {}, ...nodes(cell.tokens))));
}
