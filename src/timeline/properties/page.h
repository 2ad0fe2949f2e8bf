/* A sheet lists the settings of one item: what each is called, its value, and the command that
 * changes it. It is made afresh from every revision; the item editor turns it into widgets. */
#pragma once

#include "timeline-private.h"

typedef enum {
    LQ_PAGE_VALUE, /* whatever field suits `property` */
    LQ_PAGE_TEXT,
    LQ_PAGE_HEADING,
    LQ_PAGE_NOTE,
    LQ_PAGE_BUTTON,
    LQ_PAGE_LINK, /* a quiet button */
} LqPageRowKind;

typedef struct LqPageRow LqPageRow;

/* A person's request to give a setting another value. */
typedef struct {
    LqTimeline *timeline;
    const LqSequence *sequence;
    const LqPageRow *setting;
    const LqValue *value;
    LqProblems *problems;
    LqItemDraft draft; /* a copy of the setting's item */
    GArray *placed;    /* may gain the keys that are to be selected afterwards */
    LqItem renamed;    /* may become the item that is */
} LqPageEdit;

typedef LqSequence *(*LqSetter)(LqPageEdit *change);

struct LqPageRow {
    LqPageRowKind kind;
    const char *title, *tooltip;
    LqProperty property;
    const char *const *labels; /* of a drop-down */
    LqValue value;
    LqSetter set;
    LqItem item;
    gsize detail;        /* for the setter: an offset in the item, or an edge */
    const char *subject; /* for the setter: a channel or an id */
    /* A button's; or for a heading or a field, that of a small button after it. */
    const char *action, *icon, *action_title;
};

/* Owns all that its settings point at. */
typedef struct {
    LqTimeline *timeline;
    const LqSequence *sequence;
    LqPlan *plan;
    LqItem item; /* of the settings that are added next */
    GPtrArray *settings, *memory;
} LqPage;

LqPage *lq_page_new(LqTimeline *timeline, LqItem item);
void lq_page_free(LqPage *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPage, lq_page_free)
/* Whether the same widgets can show both. */
gboolean lq_page_has_same_shape(const LqPage *a, const LqPage *b);

/* Each of these returns the new setting, for the caller to add to. Titles are translated already,
 * and must last as long as the sheet. */

const char *lq_page_print(LqPage *sheet, const char *format, ...) G_GNUC_PRINTF(2, 3);
LqPageRow *lq_page_add(LqPage *sheet, LqPageRowKind kind, const char *title);
LqPageRow *lq_page_add_button(LqPage *sheet, const char *title, const char *action);
LqPageRow *lq_page_add_value(LqPage *sheet, const char *title, const LqProperty *property,
                             LqValue value, LqSetter set);
LqPageRow *lq_page_add_text(LqPage *sheet, const char *title, const char *text, LqSetter set);

/* A drop-down: pairs of what is stored and what is shown. */
typedef struct {
    GPtrArray *values, *labels;
} LqChoices;

LqChoices lq_choices_new(void);
void lq_choices_add(LqChoices *choices, const char *value, const char *label);
/* Each part of that kind, as `prefix` and its id; of bindings, perhaps only cameras. */
void lq_choices_add_parts(LqChoices *choices, LqPage *sheet, LqPartKind part, gboolean only_cameras,
                          const char *prefix);
/* Takes over `choices`, and adds `value` to them if it is not there. */
LqPageRow *lq_page_add_choice(LqPage *sheet, const char *title, LqChoices choices,
                              const char *value, LqSetter set);

/* These edit the member at `offset` of the sheet's item. */
LqPageRow *lq_page_add_text_member(LqPage *sheet, const char *title, gsize offset);
LqPageRow *lq_page_add_name(LqPage *sheet, gsize offset);
LqPageRow *lq_page_add_json(LqPage *sheet, const char *title, gsize offset);
LqPageRow *lq_page_add_flag(LqPage *sheet, const char *title, gsize offset);
LqPageRow *lq_page_add_number(LqPage *sheet, const char *title, gsize offset, LqUnit unit);
LqPageRow *lq_page_add_vector(LqPage *sheet, const char *title, gsize offset);
/* `labels` are untranslated, in the enum's order, and end with NULL. */
LqPageRow *lq_page_add_enum(LqPage *sheet, const char *title, gsize offset,
                            const char *const *labels);
LqPageRow *lq_page_add_reference(LqPage *sheet, const char *title, gsize offset, LqChoices choices);

LqPageRow *lq_page_add_edge(LqPage *sheet, const char *title, LqEdge edge);
/* From the item's start to that edge. */
LqPageRow *lq_page_add_length(LqPage *sheet, const char *title, LqEdge edge);
/* The fixed roll of a rail or an aim, with a button that keys it; or a note, once it has keys. */
void lq_page_add_roll(LqPage *sheet, gsize offset, LqLaneKind kind, LqKeys keys);
/* A part's heading and name. */
void lq_page_add_identity(LqPage *sheet, const char *heading, gsize name_offset);
/* Gives the setting a small button that activates `action` for a lane or a channel. */
void lq_page_offer_key(LqPage *sheet, LqPageRow *setting, const char *action, const char *name);
/* Gives the setting a small button that adds to the list, or removes the element. */
void lq_page_offer_addition(LqPage *sheet, LqPageRow *setting, LqItem list, const char *title);
void lq_page_offer_removal(LqPage *sheet, LqPageRow *setting, const char *title);

/* For setters */

/* The revision with the changed draft in it. */
LqSequence *lq_page_edit_put(LqPageEdit *change);
LqSequence *lq_page_edit_refuse(LqPageEdit *change, const char *message);
/* Where the typed time is unreadable, it reports that. */
gboolean lq_page_edit_read_time(LqPageEdit *change, const LqClock *clock, LqTime *out);
/* The place of the value among the drop-down's. */
guint lq_page_edit_get_choice(const LqPageEdit *change);

/* The sheet-*.c files */

extern const char *const lq_interpolation_labels[], *const lq_tangents_labels[];

/* What is seldom wanted, behind a button: the id and the notes. */
void lq_page_fill_details(LqPage *sheet);
void lq_page_fill_keys(LqPage *sheet);
void lq_page_fill_binding(LqPage *sheet, const LqBinding *binding);
void lq_page_fill_track(LqPage *sheet, const LqTrack *track);
void lq_page_fill_cut(LqPage *sheet, const LqCut *cut);
void lq_page_fill_marker(LqPage *sheet, const LqMarker *marker);
void lq_page_fill_gameplay_blend(LqPage *sheet, const LqGameplayBlend *blend);
void lq_page_fill_control_state(LqPage *sheet, const LqControlState *state);
void lq_page_fill_rail(LqPage *sheet, const LqRail *rail);
void lq_page_fill_path(LqPage *sheet, const LqPath *path);
void lq_page_fill_instance(LqPage *sheet, const LqInstance *instance);
void lq_page_fill_sequence(LqPage *sheet);
