/* Something that a track can animate: a built-in channel, or a property that a World declares.
 * Static data and pure functions. */
#pragma once

#include "model/channels.h"
#include "record/record.h"

typedef enum {
    LQ_TYPE_FLOAT,
    LQ_TYPE_BOOL,
    LQ_TYPE_COLOR,
    LQ_TYPE_VECTOR,
    LQ_TYPE_ENUM,
    LQ_TYPE_QUATERNION,
} LqType;

/* No number of a channel is larger, so that products of a few of them stay finite. */
#define LQ_MAX_MAGNITUDE 1e30
/* A rotation this near to unit length is normalised for use. */
#define LQ_ROTATION_TOLERANCE 0.001

/* Holds for each part of a value. */
typedef enum {
    LQ_CONSTRAINT_NONE,
    LQ_CONSTRAINT_POSITIVE,
    LQ_CONSTRAINT_NOT_NEGATIVE,
    LQ_CONSTRAINT_FRACTION,      /* 0 to 1 */
    LQ_CONSTRAINT_FIELD_OF_VIEW, /* between 0 and pi */
    LQ_CONSTRAINT_NEGATIVE,
    LQ_CONSTRAINT_NOT_ZERO, /* and along a span, of one sign */
} LqConstraint;

typedef enum { LQ_UNIT_NONE, LQ_UNIT_METRE, LQ_UNIT_RADIAN, LQ_UNIT_MILLIMETRE } LqUnit;

/* Which targets have a property. */
typedef enum {
    LQ_GROUP_DECLARED, /* the node that lists it */
    LQ_GROUP_POSE,     /* all */
    LQ_GROUP_OBJECT,   /* World nodes */
    LQ_GROUP_LENS,
    LQ_GROUP_MATERIAL,
    LQ_GROUP_LIGHT,
} LqChannelGroup;

typedef struct {
    const char *path;
    LqType type;
    LqValue value; /* the default, or what a World declares */
    const char *enum_name;
    LqTexts values; /* an enum's */
    const char *component;
    gboolean writable, animatable;
    LqNotes notes;
    /* Built-in rows only. */
    const char *label; /* untranslated */
    LqChannelGroup group;
    LqConstraint constraint;
    LqUnit unit;
    gsize offset; /* of its member, in the holder that lq_channel_get describes */
    struct {
        LqChannel channel; /* a flag or an enum of the lens; 0 where there is no condition */
        guint value;
    } used_if;
} LqProperty;

typedef LQ_LIST_OF(LqProperty) LqProperties;

extern const LqProperty lq_channels[LQ_CHANNEL_COUNT];
/* A declared property, as an element of a World object's "properties" map. */
extern const LqForm lq_form_property;
extern const LqForm lq_form_type;

/* The form of a row's member, as `LQ_FORM_OF_##type default`. */
// clang-format off
#define LQ_FORM_OF_FLOAT(...) &lq_form_number
#define LQ_FORM_OF_BOOL(...) &lq_form_flag
#define LQ_FORM_OF_ENUM(first, names) &(const LqForm){LQ_FORM_CHOICE, sizeof(guint), .choices = (names)}
#define LQ_FORM_OF_COLOR(...) &lq_form_vec3
#define LQ_FORM_OF_VECTOR(...) &lq_form_vec3
#define LQ_FORM_OF_QUATERNION(...) &lq_form_quat
// clang-format on

LqChannel lq_channel_find(const char *path);
LqChannel lq_property_get_channel(const LqProperty *property);
/* As the editor shows them, translated. */
const char *lq_property_get_label(const LqProperty *property);
const char *lq_group_get_label(LqChannelGroup group);
/* A phrase for a message: the path, or in the editor the label. */
const char *lq_name_property(LqProblems *problems, const LqProperty *property);
/* The same for a path, which stays as it is unless it is a built-in channel's. */
const char *lq_name_channel(LqProblems *problems, const char *path);
/* The index of an enum's value, or LQ_NONE. */
guint lq_property_find_value(const LqProperty *property, const char *name);

/* `member` has the C type that channels.h gives the property's type. */
LqValue lq_property_load(const LqProperty *property, const void *member);
void lq_property_store(const LqProperty *property, void *member, const LqValue *value);

LqValueShape lq_type_get_shape(LqType type);
const char *lq_type_get_name(LqType type);
/* Bools and enums only step. */
gboolean lq_type_is_discrete(LqType type);

/* Whether one part of a value meets the constraint. */
gboolean lq_constraint_allows(LqConstraint constraint, double part);
/* The same for the computed bounds of a span. One that eases into a limit which it may reach can
 * pass it by a rounding error. */
gboolean lq_constraint_allows_range(LqConstraint constraint, double low, double high);
/* What holds all along a span for a part that is `part` somewhere. */
LqConstraint lq_constraint_along_span(LqConstraint constraint, double part);
/* Such as "above 0". */
const char *lq_constraint_describe(LqConstraint constraint);
/* A phrase such as "above 0, not -1". The editor's angles are degrees. */
const char *lq_constraint_describe_fault(LqProblems *problems, LqConstraint constraint,
                                         double number);
/* Whether the value has the property's type and meets its constraint. */
gboolean lq_property_allows(const LqProperty *property, const LqValue *value);
/* A phrase that says why it does not, such as "lens.near must be above 0, not -1". */
const char *lq_property_describe_fault(LqProblems *problems, const LqProperty *property,
                                       const LqValue *value);
/* Both of those, with the error in the file's terms. */
gboolean lq_property_check_value(const LqProperty *property, const LqValue *value, GError **error);
/* Whether a World file may declare this: its path is not reserved, and its value fits. */
gboolean lq_property_check_declaration(const LqProperty *property, GError **error);
