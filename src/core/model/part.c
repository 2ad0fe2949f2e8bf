#include "model/part.h"

/* The member of its owner that holds items of this kind. */
static const LqField *get_list_member(LqItemKind kind) {
    const LqField *field = lq_part_get_form(lq_part_types[kind].owner)->fields;
    while (field->offset != lq_part_types[kind].list)
        field++;
    return field;
}

const LqForm *lq_part_get_form(LqItemKind kind) {
    if (kind == LQ_ITEM_SEQUENCE || kind == LQ_ITEM_KEY)
        return kind == LQ_ITEM_KEY ? &lq_form_key : &lq_form_sequence;
    const LqForm *form = get_list_member(kind)->form;
    while (form->element)
        form = form->element;
    return form;
}

const char *lq_part_get_member(LqItemKind kind) {
    return get_list_member(kind)->name;
}

const char *lq_part_get_noun(LqItemKind kind) {
    return _(lq_part_types[kind].noun);
}

static const LqField *find_field(const LqForm *form, const char *name) {
    for (const LqField *field = form->fields; field && field->name; field++)
        if (g_str_equal(field->name, name))
            return field;
    return NULL;
}

const LqField *lq_part_find_member(LqItemKind kind, const char *name) {
    return find_field(lq_part_get_form(kind), name);
}

const LqReference *lq_part_find_reference(LqItemKind kind, const char *member) {
    LQ_EACH (reference, lq_part_types[kind].references)
        if (!reference->inner && g_str_equal(reference->member, member))
            return reference;
    return NULL;
}

gboolean lq_part_is_film_time(LqItemKind kind, const void *part) {
    return kind == LQ_PART_MARKER ? ((const LqMarker *)part)->film_time
                                  : lq_part_types[kind].span.is_film_time;
}

gboolean lq_part_is_muted(LqItemKind kind, const void *part) {
    return lq_part_types[kind].muted && G_STRUCT_MEMBER(gboolean, part, lq_part_types[kind].muted);
}

static gboolean counts_from_end(const LqSpanLayout *span, LqEdge edge) {
    return edge == LQ_EDGE_BLEND_OUT && span->edges[edge].is_length;
}

static LqTick read_edge(const LqSpanLayout *span, const void *part, LqEdge edge) {
    LqTick stored = G_STRUCT_MEMBER(LqTick, part, span->edges[edge].offset);
    if (counts_from_end(span, edge)) {
        LqTick end = read_edge(span, part, LQ_EDGE_END);
        return end - MIN(stored, end);
    }
    LqTick origin = span->edges[edge].is_length ? read_edge(span, part, LQ_EDGE_START) : 0;
    return origin + MIN(stored, G_MAXUINT64 - origin);
}

gboolean lq_part_get_edge(LqItemKind kind, const void *part, LqEdge edge, LqTick *out) {
    const LqSpanLayout *span = &lq_part_types[kind].span;
    if ((edge == LQ_EDGE_STRETCH && !span->speed) ||
        (edge == LQ_EDGE_START && !lq_part_has_edge(kind, LQ_EDGE_END)))
        return FALSE;
    edge = edge == LQ_EDGE_WHOLE ? LQ_EDGE_START : MIN(edge, LQ_EDGE_END);
    if (lq_part_has_edge(kind, edge))
        *out = read_edge(span, part, edge);
    return lq_part_has_edge(kind, edge);
}

void lq_part_set_edge(LqItemKind kind, void *part, LqEdge edge, LqTick tick) {
    const LqSpanLayout *span = &lq_part_types[kind].span;
    G_STRUCT_MEMBER(LqTick, part, span->edges[edge].offset) =
        counts_from_end(span, edge)
            ? read_edge(span, part, LQ_EDGE_END) - tick
            : tick - (span->edges[edge].is_length ? read_edge(span, part, LQ_EDGE_START) : 0);
}

LqRange lq_part_get_span(LqItemKind kind, const void *part) {
    LqRange range = {0};
    lq_part_get_edge(kind, part, LQ_EDGE_WHOLE, &range.start);
    range.end = range.start;
    lq_part_get_edge(kind, part, LQ_EDGE_END, &range.end);
    return range;
}

LqReferencedIds lq_part_get_referenced_ids(LqItemKind kind, const void *part,
                                           const LqReference *reference) {
    const LqField *member = lq_part_find_member(kind, reference->member);
    const LqForm *element = member->form->element;
    const char *place = (const char *)part + member->offset;
    if (!element)
        return (LqReferencedIds){member, place, 1, sizeof(const char *)};
    LqAnyList list = lq_any_list_load(member->form, place);
    return (LqReferencedIds){member, list.items, list.count, element->size,
                             reference->inner ? find_field(element, reference->inner)->offset : 0};
}
