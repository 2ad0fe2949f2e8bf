/* The descriptor of each kind of part: its list, time span, references, editable fields and labels.
 * Editing, the timeline and prepare all read it. A new kind takes its struct, list and enum value
 * in sequence.h, its form in sequence-forms.c, and its row in part-types.c.
 *
 * Static data and pure functions. Labels in the table are untranslated. */
#pragma once

#include "model/sequence.h"

typedef enum {
    /* The ticks that a part stores, in order of time. */
    LQ_EDGE_START,
    LQ_EDGE_BLEND_IN,  /* where it has finished blending in */
    LQ_EDGE_BLEND_OUT, /* where it begins to blend out */
    LQ_EDGE_END,
    /* Other ways to move it. */
    LQ_EDGE_WHOLE,   /* the start, with the other edges following */
    LQ_EDGE_STRETCH, /* the end, with the speed changed so that the same content plays */
} LqEdge;

/* Where a part stores its time span. An offset of 0, which is the id's, means that it has no such
 * member. A part with a start and no end is an instant, like a marker. */
typedef struct {
    struct {
        gsize offset;
        gboolean
            is_length; /* counted from the start or, for LQ_EDGE_BLEND_OUT, back from the end */
    } edges[LQ_EDGE_END + 1];
    gsize curve;            /* the LqEasing of its blends */
    gsize speed;            /* an LqRatio */
    gsize source;           /* the LqTick of its content that plays at its start */
    gboolean is_contiguous; /* neighbours that touch stay touching, as cuts do */
    gboolean is_film_time;  /* and not scene time: see model/time-map.h */
} LqSpanLayout;

/* A member that holds the id of another part. Removing that part removes the holder too or, if the
 * member is a list, only the elements that name it. An optional member is only cleared. */
typedef struct {
    const char *member; /* as the file calls it */
    LqPartKind target;
    gboolean needs_camera;
    const char *inner; /* the id's own member, where `member` holds records */
    const char *loss;  /* what to call what goes, when warning of its removal; or NULL */
    gboolean is_optional;
    gsize amount; /* the offset of an LqTick that is cleared with an optional member, or 0 */
} LqReference;

typedef enum {
    LQ_CONTROL_MEMBER,   /* the control that suits the form of `member` */
    LQ_CONTROL_TIME,     /* the time of `edge` */
    LQ_CONTROL_LENGTH,   /* from the start to `edge` */
    LQ_CONTROL_DURATION, /* `member` is a number of ticks */
    LQ_CONTROL_LIST,     /* a heading, with a button that adds one of `elements` */
    LQ_CONTROL_ELEMENTS, /* the fields of each of `elements`; `label` is a note for none */
} LqControlKind;

/* One row of a part's properties in the editor. */
typedef struct {
    const char *member, *label;
    const char *tooltip; /* for a list, that of the button that adds or removes */
    LqControlKind control;
    LqEdge edge;
    LqItemKind elements;
    LqUnit unit;
} LqPartField;

typedef struct {
    const char *noun, *title; /* "sub-sequence" in a sentence, "Sub-Sequence" as a heading */
    const char *id_stem;      /* "rail" gives new ones the ids "rail-1", "rail-2" and so on */
    LqItemKind owner;         /* what holds the list... */
    gsize list;               /* ...and at which offset */
    gsize file;               /* the offset of a path relative to the sequence's file, or 0 */
    LqSpanLayout span;
    gsize muted; /* the offset of that flag, or 0 */
    LQ_LIST_OF(LqReference) references;
    LQ_LIST_OF(LqPartField) fields;

    /* In the timeline. A kind with neither an icon nor a row label has no row. */
    const char *icon;
    const char *row_label;  /* of one row that they all share; NULL gives each its own */
    const char *menu_label; /* in the Add menu, or NULL */
    guint32 light, dark;    /* the colour of a bar in each style, as 0xRRGGBB */
} LqPartType;

extern const LqPartType lq_part_types[LQ_ITEM_NONE];

/* Such as "cut", translated. */
const char *lq_part_get_noun(LqItemKind kind);
/* The member that the file calls `name`, or NULL. */
const LqField *lq_part_find_member(LqItemKind kind, const char *name);
/* The reference that `member` itself holds, or NULL. */
const LqReference *lq_part_find_reference(LqItemKind kind, const char *member);

static inline gboolean lq_part_has_edge(LqItemKind kind, LqEdge edge) {
    return lq_part_types[kind].span.edges[edge].offset != 0;
}

/* In these, `part` is a struct of that kind. */

gboolean lq_part_is_film_time(LqItemKind kind, const void *part);
gboolean lq_part_is_muted(LqItemKind kind, const void *part);

/* FALSE where the kind has no such edge. An instant has only LQ_EDGE_WHOLE. */
gboolean lq_part_get_edge(LqItemKind kind, const void *part, LqEdge edge, LqTick *out);
/* For a draft, and an edge that it stores. Set the start and the end first, since lengths count
 * from them. */
void lq_part_set_edge(LqItemKind kind, void *part, LqEdge edge, LqTick tick);
/* Empty for an instant, and zero for a kind with no time span. */
LqRange lq_part_get_span(LqItemKind kind, const void *part);

/* The ids in one reference of one part: `count` elements of `size` bytes, each with its id at
 * `offset`. Borrowed from the part. */
typedef struct {
    const LqField *member;
    const char *elements;
    guint count;
    gsize size, offset;
} LqReferencedIds;

LqReferencedIds lq_part_get_referenced_ids(LqItemKind kind, const void *part,
                                           const LqReference *reference);

/* NULL where the member is left out. */
static inline const char *lq_referenced_ids_get(const LqReferencedIds *ids, guint index) {
    return G_STRUCT_MEMBER(const char *, ids->elements + index * ids->size, ids->offset);
}
