"""Help while typing and reading."""

from lsprotocol import types as lsp

from mcf_lang.ide.colours import colours, spellings
from mcf_lang.ide.completion import complete
from mcf_lang.ide.folding import folds
from mcf_lang.ide.hover import hover
from mcf_lang.ide.inlay_hints import inlay_hints
from mcf_lang.ide.semantic_tokens import TOKEN_TYPES, Tokenizer
from mcf_lang.ide.usage import signatures
from mcf_lsp import convert
from mcf_lsp.session import Handlers, Session

handlers = Handlers()


@handlers.on(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=list(' :/[{=,.!#@("')))
def completion(ls: Session, params: lsp.CompletionParams) -> convert.Json | None:
    at = ls.cursor_in_cell(params)
    notebook = ls.projects.notebooks.get(at.document.file)
    if notebook and not at.document.is_json and not notebook.has_commands_on(at.line):
        return None
    can_choose = bool(ls.capability("text_document.completion.completion_item.insert_replace_support"))
    return convert.completion_list(at.document, at.line, at.column, complete(*at), insert_or_replace=can_choose)


@handlers.on(lsp.TEXT_DOCUMENT_HOVER)
def describe(ls: Session, params: lsp.HoverParams) -> lsp.Hover | None:
    at = ls.cursor_in_cell(params)
    found = hover(*at)
    if found is None:
        return None
    formats = ls.capability("text_document.hover.content_format")
    if formats and lsp.MarkupKind.Markdown not in formats:
        content = lsp.MarkupContent(lsp.MarkupKind.PlainText, found.plain)
    else:
        content = lsp.MarkupContent(lsp.MarkupKind.Markdown, found.markdown)
    return lsp.Hover(content, convert.to_range(at.document, found.range))


@handlers.on(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(trigger_characters=[" "]))
def signature_help(ls: Session, params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
    return convert.signature_help(signatures(*ls.cursor(params)[1:]))


@handlers.on(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(TOKEN_TYPES, []))
def tokens(ls: Session, params: lsp.SemanticTokensParams) -> convert.Json:
    _, document = ls.find(params.text_document.uri)
    return convert.semantic_tokens(document, ls.tokenizers.setdefault(document.file, Tokenizer()).tokens(document))


@handlers.on(lsp.TEXT_DOCUMENT_INLAY_HINT)
def hints(ls: Session, params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    workspace, document = ls.find(params.text_document.uri)
    return [
        lsp.InlayHint(
            convert.position(document, hint.line, hint.column),
            hint.label,
            kind=lsp.InlayHintKind.Parameter if hint.names_argument else lsp.InlayHintKind.Type,
            padding_left=not hint.names_argument,
            padding_right=hint.names_argument,
        )
        for hint in inlay_hints(workspace, document, params.range.start.line, params.range.end.line)
    ]


@handlers.on(lsp.TEXT_DOCUMENT_FOLDING_RANGE)
def folding(ls: Session, params: lsp.FoldingRangeParams) -> list[lsp.FoldingRange]:
    _, document = ls.find(params.text_document.uri)
    return [lsp.FoldingRange(fold.first_line, fold.last_line, kind=fold.kind) for fold in folds(document)]


@handlers.on(lsp.TEXT_DOCUMENT_DOCUMENT_COLOR)
def swatches(ls: Session, params: lsp.DocumentColorParams) -> list[lsp.ColorInformation]:
    _, document = ls.find(params.text_document.uri)
    return [
        lsp.ColorInformation(convert.to_range(document, colour.range), lsp.Color(*colour.channels))
        for colour in colours(document)
    ]


@handlers.on(lsp.TEXT_DOCUMENT_COLOR_PRESENTATION)
def pick_colour(ls: Session, params: lsp.ColorPresentationParams) -> list[lsp.ColorPresentation]:
    _, document = ls.find(params.text_document.uri)
    picked = params.color.red, params.color.green, params.color.blue, params.color.alpha
    texts = spellings(document, convert.from_range(document, params.range), picked)
    return [lsp.ColorPresentation(text, lsp.TextEdit(params.range, text)) for text in texts]
