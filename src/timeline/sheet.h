/* A sheet lists the settings of one item: what each is called, its value, and the command that
 * changes it. It is made afresh from every revision; the item editor turns it into widgets. */
#pragma once

#include "timeline-private.h"

typedef enum {
    LQ_SETTING_VALUE, /* whatever field suits `property` */
    LQ_SETTING_TEXT,
    LQ_SETTING_HEADING,
    LQ_SETTING_NOTE,
    LQ_SETTING_BUTTON,
    LQ_SETTING_LINK, /* a quiet button */
} LqSettingKind;

typedef struct LqSetting LqSetting;

/* A person's request to give a setting another value. */
typedef struct {
    LqTimeline *timeline;
    const LqSequence *sequence;
    const LqSetting *setting;
    const LqValue *value;
    LqProblems *problems;
    LqItemDraft draft; /* a copy of the setting's item */
    GArray *placed;    /* may gain the keys that are to be selected afterwards */
    LqItem renamed;    /* may become the item that is */
} LqChange;

typedef LqSequence *(*LqSetter)(LqChange *change);

struct LqSetting {
    LqSettingKind kind;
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
} LqSheet;

LqSheet *lq_sheet_new(LqTimeline *timeline, LqItem item);
void lq_sheet_free(LqSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSheet, lq_sheet_free)
/* Whether the same widgets can show both. */
gboolean lq_sheet_has_same_shape(const LqSheet *a, const LqSheet *b);

/* Each of these returns the new setting, for the caller to add to. Titles are translated already,
 * and must last as long as the sheet. */

const char *lq_sheet_print(LqSheet *sheet, const char *format, ...) G_GNUC_PRINTF(2, 3);
LqSetting *lq_sheet_add(LqSheet *sheet, LqSettingKind kind, const char *title);
LqSetting *lq_sheet_add_button(LqSheet *sheet, const char *title, const char *action);
LqSetting *lq_sheet_add_value(LqSheet *sheet, const char *title, const LqProperty *property,
                              LqValue value, LqSetter set);
LqSetting *lq_sheet_add_text(LqSheet *sheet, const char *title, const char *text, LqSetter set);

/* A drop-down: pairs of what is stored and what is shown. */
typedef struct {
    GPtrArray *values, *labels;
} LqChoices;

LqChoices lq_choices_new(void);
void lq_choices_add(LqChoices *choices, const char *value, const char *label);
/* Each part of that kind, as `prefix` and its id; of bindings, perhaps only cameras. */
void lq_choices_add_parts(LqChoices *choices, LqSheet *sheet, LqPart part, gboolean only_cameras,
                          const char *prefix);
/* Takes over `choices`, and adds `value` to them if it is not there. */
LqSetting *lq_sheet_add_choice(LqSheet *sheet, const char *title, LqChoices choices,
                               const char *value, LqSetter set);

/* These edit the member at `offset` of the sheet's item. */
LqSetting *lq_sheet_add_words(LqSheet *sheet, const char *title, gsize offset);
LqSetting *lq_sheet_add_name(LqSheet *sheet, gsize offset);
LqSetting *lq_sheet_add_json(LqSheet *sheet, const char *title, gsize offset);
LqSetting *lq_sheet_add_flag(LqSheet *sheet, const char *title, gsize offset);
LqSetting *lq_sheet_add_number(LqSheet *sheet, const char *title, gsize offset, LqUnit unit);
LqSetting *lq_sheet_add_vector(LqSheet *sheet, const char *title, gsize offset);
/* `labels` are untranslated, in the enum's order, and end with NULL. */
LqSetting *lq_sheet_add_enum(LqSheet *sheet, const char *title, gsize offset,
                             const char *const *labels);
LqSetting *lq_sheet_add_reference(LqSheet *sheet, const char *title, gsize offset,
                                  LqChoices choices);

LqSetting *lq_sheet_add_edge(LqSheet *sheet, const char *title, LqEdge edge);
/* From the item's start to that edge. */
LqSetting *lq_sheet_add_length(LqSheet *sheet, const char *title, LqEdge edge);
/* The fixed roll of a rail or an aim, with a button that keys it; or a note, once it has keys. */
void lq_sheet_add_roll(LqSheet *sheet, gsize offset, LqLaneKind kind, LqKeys keys);
/* A part's heading and name. */
void lq_sheet_add_identity(LqSheet *sheet, const char *heading, gsize name_offset);
/* Gives the setting a small button that activates `action` for a lane or a channel. */
void lq_sheet_offer_key(LqSheet *sheet, LqSetting *setting, const char *action, const char *name);
/* Gives the setting a small button that adds to the list, or removes the element. */
void lq_sheet_offer_addition(LqSheet *sheet, LqSetting *setting, LqItem list, const char *title);
void lq_sheet_offer_removal(LqSheet *sheet, LqSetting *setting, const char *title);

/* For setters */

/* The revision with the changed draft in it. */
LqSequence *lq_change_put(LqChange *change);
LqSequence *lq_change_refuse(LqChange *change, const char *message);
/* Where the typed time is unreadable, it reports that. */
gboolean lq_change_read_time(LqChange *change, const LqClock *clock, LqTime *out);
/* The place of the value among the drop-down's. */
guint lq_change_get_choice(const LqChange *change);

/* The sheet-*.c files */

extern const char *const lq_interpolation_labels[], *const lq_tangents_labels[];

/* What is seldom wanted, behind a button: the id and the notes. */
void lq_sheet_describe_details(LqSheet *sheet);
void lq_sheet_describe_keys(LqSheet *sheet);
void lq_sheet_describe_binding(LqSheet *sheet, const LqBinding *binding);
void lq_sheet_describe_track(LqSheet *sheet, const LqTrack *track);
void lq_sheet_describe_cut(LqSheet *sheet, const LqCut *cut);
void lq_sheet_describe_marker(LqSheet *sheet, const LqMarker *marker);
void lq_sheet_describe_gameplay_blend(LqSheet *sheet, const LqGameplayBlend *blend);
void lq_sheet_describe_control_state(LqSheet *sheet, const LqControlState *state);
void lq_sheet_describe_rail(LqSheet *sheet, const LqRail *rail);
void lq_sheet_describe_path(LqSheet *sheet, const LqPath *path);
void lq_sheet_describe_instance(LqSheet *sheet, const LqInstance *instance);
void lq_sheet_describe_sequence(LqSheet *sheet);
