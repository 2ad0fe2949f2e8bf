/* A property page lists the editable fields of one item: the label, value and editing command of
 * each. It is rebuilt from every revision and has no widgets; item-editor.c makes those. */
#pragma once

#include "timeline-private.h"

typedef enum {
    LQ_PAGE_VALUE, /* the control that suits `property` */
    LQ_PAGE_HEADING,
    LQ_PAGE_NOTE,
    LQ_PAGE_BUTTON,
    LQ_PAGE_LINK, /* a flat, dimmed button */
} LqPageRowKind;

typedef struct LqPageRow LqPageRow;

/* The user's request to give a row another value. */
typedef struct {
    LqTimeline *timeline;
    const LqSequence *sequence;
    const LqPageRow *row;
    const LqValue *value;
    LqProblems *problems;
    LqItemDraft draft; /* a copy of the row's item */
    GArray *placed;    /* a setter may add the keys to select afterwards... */
    LqItem renamed;    /* ...or set the item to select */
} LqPageEdit;

/* Returns the new revision, or NULL and a problem. */
typedef LqSequence *(*LqSetter)(LqPageEdit *edit);

/* A button row's action or, with an icon, a small button at the end of any row. */
typedef struct {
    const char *action, *icon, *title;
} LqPageButton;

struct LqPageRow {
    LqPageRowKind kind;
    const char *title, *tooltip;
    LqProperty property;       /* the control's type, and its value */
    const char *const *labels; /* of a drop-down */
    LqSetter set;
    LqItem item;
    const LqPartField *field; /* for the setter of a time or a length */
    gsize detail;             /* for the setter: an offset in the item, an index or an edge */
    const char *subject;      /* for the setter: a channel or an id */
    LqPageButton button;
};

/* Owns all that its rows point at. */
typedef struct {
    LqTimeline *timeline;
    const LqSequence *sequence;
    LqPlan *plan;
    LqItem item;         /* that the next rows edit */
    gboolean skips_rest; /* set it to leave out the item's remaining fields */
    GPtrArray *rows, *memory;
} LqPage;

LqPage *lq_page_new(LqTimeline *timeline, LqItem item);
void lq_page_free(LqPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPage, lq_page_free)
/* Whether the same widgets can show both. */
gboolean lq_page_has_same_shape(const LqPage *a, const LqPage *b);

/* Text that lasts as long as the page. */
const char *lq_page_print(LqPage *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each of these returns the new row. Titles are translated, and must last as long as the page. */
LqPageRow *lq_page_add(LqPage *page, LqPageRowKind kind, const char *title);
LqPageRow *lq_page_add_value(LqPage *page, const char *title, const LqProperty *property,
                             LqValue value, LqSetter set);
LqPageRow *lq_page_add_text(LqPage *page, const char *title, const char *text, LqSetter set);
/* A time in the timeline's format, counted on `clock`. */
LqPageRow *lq_page_add_time(LqPage *page, const char *title, LqClock clock, LqTime time,
                            LqSetter set);

/* A drop-down: pairs of what is stored and what is shown. */
typedef struct {
    GPtrArray *values, *labels;
} LqChoices;

/* Starts with an enum's values, whose `names` end with NULL; or empty, for NULL. */
LqChoices lq_choices_new(const char *const *names);
void lq_choices_add(LqChoices *choices, const char *value, const char *label);
/* Each part that the reference can name, stored as `prefix` and its id. */
void lq_choices_add_targets(LqChoices *choices, LqPage *page, const LqReference *reference,
                            const char *prefix);
/* Takes over `choices`, and adds `value` to them if it is not there. NULL counts as "". */
LqPageRow *lq_page_add_choice(LqPage *page, const char *title, LqChoices choices, const char *value,
                              LqSetter set);

/* A detailed action that lasts as long as the page. `target` is floating. */
const char *lq_page_name_action(LqPage *page, const char *action, GVariant *target);
/* These give the row a small button: one that activates `action` for a lane or a channel, one that
 * adds to a list of the page's item, and one that removes the row's element. */
void lq_page_offer_key(LqPage *page, LqPageRow *row, const char *action, const char *name);
void lq_page_offer_addition(LqPage *page, LqPageRow *row, LqItemKind elements, const char *title);
void lq_page_offer_removal(LqPage *page, LqPageRow *row, const char *title);

/* For setters */

/* The revision with the changed draft in it. */
LqSequence *lq_page_edit_put(LqPageEdit *edit);
LqSequence *lq_page_edit_refuse(LqPageEdit *edit, const char *message);
/* FALSE, with a problem, where the typed text is not a time. */
gboolean lq_page_edit_read_time(LqPageEdit *edit, LqClock clock, LqTime *out);
/* The index of the value in the drop-down. */
guint lq_page_edit_get_choice(const LqPageEdit *edit);

/* part-page.c: the rows that a descriptor's fields give */

/* The fields of the item's kind, from number `first` on. */
void lq_page_add_fields(LqPage *page, LqItem item, guint first);
/* The usual control for a member of the page's item, or a drop-down of ids for it. */
LqPageRow *lq_page_add_member(LqPage *page, const LqPartField *field);
LqPageRow *lq_page_add_member_choice(LqPage *page, const LqPartField *field, LqChoices choices);
LqSequence *lq_page_set_member(LqPageEdit *edit);

/* A field that the usual control does not suit. */
typedef struct {
    LqItemKind kind;
    const char *member;
    /* Adds its rows, if any; `item` is a struct of that kind. */
    void (*add)(LqPage *page, const LqPartField *field, const void *item);
    LqSetter set; /* in place of `add`: the usual control, with this setter */
} LqCustomField;

/* Of the *-page.c files. Each ends with {0}. */
extern const LqCustomField lq_binding_fields[], lq_track_fields[], lq_shot_fields[],
    lq_rail_fields[], lq_sequence_fields[], lq_media_fields[];

/* key-page.c */
void lq_page_fill_keys(LqPage *page);
