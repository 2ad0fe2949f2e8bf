/* The authored document, as docs/sequence-format.md describes it.
 *
 * A revision is immutable and counted, so any thread may hold and read one, and it shares its
 * unchanged parts with the revision that it was made from. To make another, fill a draft on the
 * stack, borrowing whatever it points at, and hand it to one of the functions at the end. Nothing
 * here validates a revision: lq_plan_prepare does. */
#pragma once

#include "model/property.h"
#include "settings/render-settings.h"
#include "time/frame-time.h"

typedef struct LqSequence LqSequence;

typedef enum { LQ_BINDING_CAMERA, LQ_BINDING_OBJECT, LQ_BINDING_NODE } LqBindingKind;

typedef struct {
    const char *channel;
    LqValue value;
} LqBaseValue;

typedef struct {
    const char *id;
    LqBindingKind kind;
    const char *object;      /* a UUID; NULL for a camera, and for a node of a glTF World */
    LqTexts node_path;       /* names from the scene's root */
    const guint *node_index; /* in place of a path, with `sha256` */
    const char *sha256;
    LQ_LIST_OF(LqBaseValue) base;
    const char *parent; /* a binding to move with, in place of the World's parent; or NULL */
    LqTick lag;         /* how far behind the parent it follows */
    LqNotes notes;
} LqBinding;

/* Shapes the span after a key. */
typedef enum {
    LQ_INTERPOLATION_DEFAULT, /* step for bools and enums, else linear */
    LQ_INTERPOLATION_STEP,
    LQ_INTERPOLATION_LINEAR,
    LQ_INTERPOLATION_CUBIC,
    LQ_INTERPOLATION_EASE_IN,
    LQ_INTERPOLATION_EASE_OUT,
    LQ_INTERPOLATION_EASE_IN_OUT,
} LqInterpolation;

typedef enum {
    LQ_TANGENTS_AUTO,
    LQ_TANGENTS_FLAT,
    LQ_TANGENTS_JOINED, /* `out` is the slope on both sides */
    LQ_TANGENTS_BROKEN, /* `in` and `out` */
} LqTangents;

typedef struct {
    LqTick tick;
    /* One of these three. */
    LqValue value;
    const char *parameter;
    const char *rail;       /* locks the key to where that rail is at this tick... */
    const double *distance; /* ...or to this distance along the rail's path */
    LqInterpolation interpolation;
    LqTangents tangents;
    LqValue in, out; /* slopes, in the value's units a second */
    LqNotes notes;
} LqKey;

/* In order of time. */
typedef LQ_LIST_OF(LqKey) LqKeys;

typedef enum {
    LQ_OFFSET_TARGET, /* it grows with the target's scale */
    LQ_OFFSET_METRES,
} LqOffsetUnits;

typedef enum {
    LQ_AXES_OWN,
    LQ_AXES_MODEL, /* for a joint, whose own axes are arbitrary: its model's, in the rest pose */
} LqAimAxes;

/* Turns -Z towards another binding or, on a focus distance, keeps that in focus. */
typedef struct {
    const char *target;
    LqVec3 offset; /* in the target's own axes */
    LqOffsetUnits offset_units;
    LqAimAxes axes;
    double heading; /* as a rail has */
    double roll;
    LqKeys roll_keys; /* in place of `roll` */
    LqNotes notes;
} LqAim;

typedef struct {
    const char *id, *binding, *channel;
    gboolean muted;
    gboolean locked; /* against editing; it plays all the same */
    LqKeys keys;
    LqTexts rails;
    const LqAim *aim; /* in place of keys and rails */
    LqNotes notes;
} LqTrack;

typedef enum {
    LQ_EASING_LINEAR,
    LQ_EASING_IN,
    LQ_EASING_OUT,
    LQ_EASING_IN_OUT,
} LqEasing;

typedef enum { LQ_TRANSITION_MOVE, LQ_TRANSITION_DISSOLVE } LqTransition;

/* A shot. Its range and blend are in film time; model/time-map.h says what it plays. */
typedef struct {
    const char *id;
    const char *camera, *subsequence; /* one of the two */
    LqRange range;
    const LqTick *source_start; /* the scene time at its start; NULL is that start itself */
    const LqRatio *speed;       /* NULL is 1 */
    gboolean runs_on;           /* its sub-sequence keeps playing until the cut ends */
    LqTick blend;
    LqTick blend_head, blend_tail; /* how much of the blend's curve lies before and after it */
    LqEasing curve;
    const char *from_camera, *from_subsequence; /* to blend from; neither is the previous cut's */
    LqTransition transition;
    LqTick fade_in, fade_out;
    LqNotes notes;
} LqCut;

static inline LqTick lq_cut_get_source_start(const LqCut *cut) {
    return cut->source_start ? *cut->source_start : cut->range.start;
}

static inline LqRatio lq_cut_get_speed(const LqCut *cut) {
    return cut->speed ? *cut->speed : LQ_RATIO_ONE;
}

typedef enum { LQ_ROOT_REPEAT, LQ_ROOT_CARRY, LQ_ROOT_PINNED } LqRootMotion;
typedef enum { LQ_PACE_TIME, LQ_PACE_DISTANCE } LqPace;

/* One use of a model's animation, in scene time. Start a draft from lq_default_clip. */
typedef struct {
    const char *id, *binding;
    LqValue animation; /* a name, or an index */
    LqTick start, duration, source_start;
    LqRatio speed;
    gboolean loop, reverse, muted;
    LqRootMotion root_motion;
    LqPace pace;
    double stride; /* how far one loop walks, in the model's units; 0 has it measured */
    LqNotes notes;
} LqClip;

static inline LqTick lq_clip_get_end(const LqClip *clip) {
    return clip->start + clip->duration;
}

/* A part of an audio file, in film time. Start a draft from lq_default_sound. */
typedef struct {
    const char *id, *path;
    LqTick start, duration, source_start, fade_in, fade_out;
    double gain;
    gboolean muted;
    LqNotes notes;
} LqSound;

typedef enum { LQ_ALIGN_CENTRE, LQ_ALIGN_LEFT, LQ_ALIGN_RIGHT } LqTextAlign;

#define LQ_MAX_TITLE_BYTES 4096

/* Text or an image over the picture, in film time. Start a draft from lq_default_title. */
typedef struct {
    const char *id;
    const char *text, *image; /* one of the two */
    LqRange range;
    LqTick fade_in, fade_out;
    double x, y; /* 0 touches the picture's left or top edge, and 1 its right or bottom edge */
    LqVec3 color;
    double scale;     /* of an image, where 1 just fits into the picture */
    double size;      /* of the font, in lengths of the picture's shorter side */
    const char *font; /* a family; NULL is the system's sans-serif */
    gboolean bold, italic, shadow;
    LqTextAlign align;
    LqNotes notes;
} LqTitle;

/* From 0 to 1, at `elapsed` ticks into something that lasts for `duration`. */
static inline double lq_fade_at(double elapsed, LqTick duration, LqTick fade_in, LqTick fade_out) {
    double rising = fade_in > 0 ? elapsed / (double)fade_in : 1;
    double falling = fade_out > 0 ? ((double)duration - elapsed) / (double)fade_out : 1;
    return CLAMP(rising, 0, 1) * CLAMP(falling, 0, 1);
}

typedef enum { LQ_PATH_CENTRIPETAL, LQ_PATH_POLYLINE } LqPathType;

typedef struct {
    const char *id;
    LqPathType type;
    LQ_LIST_OF(LqVec3) points;
    gboolean closed;
    LqNotes notes;
} LqPath;

typedef enum { LQ_UP_LEVEL, LQ_UP_TRANSPORTED } LqRailUp;

typedef struct {
    const char *id, *path;
    LqRange range;
    LqNumbers distance;   /* from and to; none is the whole path */
    LqKeys distance_keys; /* in place of `distance` */
    LqRailUp up;
    double heading; /* a turn about +Y from facing along the path with -Z */
    double roll;
    LqKeys roll_keys; /* in place of `roll` */
    LqNotes notes;
} LqRail;

typedef struct {
    const char *child, *parent;
} LqBindingOverride;

/* A value that each instance of this sequence can set. */
typedef struct {
    const char *name;
    LqType type;
    LqValue fallback;
    LqNotes notes;
} LqParameter;

/* What an instance sets a parameter to, for one binding's or one track's keys. */
typedef struct {
    const char *name;
    LqType type;
    LqValue value;
    const char *binding, *track;
    LqNotes notes;
} LqArgument;

/* An instance of a sub-sequence. Start a draft from lq_default_subsequence. */
typedef struct {
    const char *id, *path;
    LqTick start, duration;
    const LqTick *source_start; /* NULL is the start of the child's range */
    LqRatio speed;
    gboolean loop, inherit_bindings;
    LQ_LIST_OF(LqBindingOverride) binding_overrides;
    LQ_LIST_OF(LqArgument) arguments;
    LqNotes notes;
    const LqSequence *child; /* what `path` held when it was loaded; NULL if that failed */
} LqSubsequence;

typedef struct {
    const char *id;
    LqRange range;
    gboolean player, camera, movement, paused;
    LqNotes notes;
} LqControlState;

/* A hand-over from a game's camera to the sequence's, and back. */
typedef struct {
    const char *id, *gameplay_camera, *cinematic_camera;
    LqRange blend_in, blend_out;
    LqEasing curve;
    gboolean restore_gameplay_camera, maintain_control_state;
    LQ_LIST_OF(LqControlState) control_states;
    LqNotes notes;
} LqGameplayBlend;

/* A named moment. Passing it is an event. */
typedef struct {
    const char *id;
    LqTick tick;
    gboolean film_time;  /* it marks the film, such as a beat of the music, and not the action */
    const char *payload; /* JSON, or NULL */
    LqNotes notes;
} LqMarker;

static inline const char *lq_marker_get_name(const LqMarker *marker) {
    return marker->notes.name ? marker->notes.name : marker->id;
}

/* A parameter of a generator, as it is typed. */
typedef struct {
    const char *name, *text;
} LqRecordedArgument;

/* A track, path or rail that a generator wrote. */
typedef struct {
    const char *track, *path, *rail; /* one of the three */
    const char *digest;              /* of what was written, so that an edit shows */
    const char *original;            /* a muted copy of the track as it was before, or NULL */
} LqGeneratedPart;

/* How some tracks were generated, as docs/generators.md describes. It changes no frame. */
typedef struct {
    const char *id, *generator;
    guint version;
    const char *binding;
    LqRange range;
    const char *source; /* SHA-256 of the revision that the generator was given */
    LQ_LIST_OF(LqRecordedArgument) parameters;
    LQ_LIST_OF(LqGeneratedPart) products;
    LqNotes notes;
} LqProvenance;

typedef enum {
    LQ_OUTPUT_IMAGES,
    LQ_OUTPUT_MP4,
    LQ_OUTPUT_WEBM,
    LQ_OUTPUT_MOV,
    LQ_OUTPUT_GIF
} LqOutputVideo;

/* Named render settings. Start a draft from lq_default_output. */
typedef struct {
    const char *id;
    LqRenderSettings settings;
    LqOutputVideo video;
    LqNotes notes;
} LqOutput;

typedef struct {
    const char *path; /* relative to the sequence's file */
    const char *id;   /* checked where given */
    LqNotes notes;
} LqWorldReference;

/* Each has one value, 0: metres and radians. */
typedef struct {
    guint length, angle;
    LqNotes notes;
} LqUnits;

struct LqSequence {
    const char *id;
    LqWorldReference world;
    LqUnits units;
    guint64 ticks_per_second;
    LqRatio rate;
    LqRange range;
    double exposure; /* stops, added to the World's; a child's is not used */
    LQ_LIST_OF(LqParameter) parameters;
    /* A draft's lists hold only parts of other revisions, or from lq_record_new. */
    LQ_LIST_OF(const LqBinding *) bindings;
    LQ_LIST_OF(const LqTrack *) tracks;
    LQ_LIST_OF(const LqCut *) cuts;
    LQ_LIST_OF(const LqPath *) paths;
    LQ_LIST_OF(const LqRail *) rails;
    LQ_LIST_OF(const LqSubsequence *) instances;
    LQ_LIST_OF(const LqGameplayBlend *) gameplay_blends;
    LQ_LIST_OF(const LqMarker *) markers;
    LQ_LIST_OF(const LqProvenance *) provenance;
    LQ_LIST_OF(const LqOutput *) outputs;
    LQ_LIST_OF(const LqClip *) clips;
    LQ_LIST_OF(const LqSound *) sounds;
    LQ_LIST_OF(const LqTitle *) titles;
    LqNotes notes;
    const char *file; /* the absolute path that it was loaded from, or NULL; not stored */
};

/* What can be edited by itself. model/part.h describes each kind. */
typedef enum {
    /* The parts: the sequence's lists of things with ids, which are unique within a list. The
     * timeline and its menus show them in this order. */
    LQ_PART_BINDING,
    LQ_PART_TRACK,
    LQ_PART_CUT,
    LQ_PART_MARKER,
    LQ_PART_TITLE,
    LQ_PART_SOUND,
    LQ_PART_CLIP,
    LQ_PART_RAIL,
    LQ_PART_PATH,
    LQ_PART_SUBSEQUENCE,
    LQ_PART_GAMEPLAY_BLEND,
    LQ_PART_PROVENANCE,
    LQ_PART_OUTPUT,
    LQ_PART_COUNT,
    /* An LqItem names these by `id` and `at`. */
    LQ_ITEM_SEQUENCE = LQ_PART_COUNT,
    LQ_ITEM_KEY, /* of the lane `id`, on the tick `at` */
    LQ_ITEM_AIM, /* of the track `id` */
    /* Element `at` of a list in the sequence, or in the part `id`. */
    LQ_ITEM_PARAMETER,
    LQ_ITEM_POINT,
    LQ_ITEM_OVERRIDE,
    LQ_ITEM_ARGUMENT,
    LQ_ITEM_CONTROL_STATE,
    LQ_ITEM_NONE,
} LqItemKind;

/* A kind below LQ_PART_COUNT. */
typedef LqItemKind LqPartKind;

extern const LqForm lq_form_sequence, lq_form_key, lq_form_interpolation, lq_form_tangents,
    lq_form_output_video;
extern const LqOutput lq_default_output;
extern const LqClip lq_default_clip;
extern const LqSound lq_default_sound;
extern const LqTitle lq_default_title;
extern const LqSubsequence lq_default_subsequence;

/* Four empty seconds at 24 frames a second, with a fresh id. */
LqSequence *lq_sequence_new_empty(const char *world_path);
LqSequence *lq_sequence_new(const LqSequence *draft);
LqSequence *lq_sequence_ref(const LqSequence *sequence);
void lq_sequence_unref(LqSequence *sequence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSequence, lq_sequence_unref)

LqClock lq_sequence_get_clock(const LqSequence *sequence);
/* Whether cuts or gameplay blends say which camera is shown. If not, there must be only one. */
gboolean lq_sequence_selects_camera(const LqSequence *sequence);

/* The lists, for code that treats all parts alike. Every part starts with its id. */
typedef LQ_LIST_OF(const void *) LqParts;
LqParts lq_sequence_get_parts(const LqSequence *sequence, LqPartKind kind);
const char *lq_part_get_id(const void *part);
const LqForm *lq_part_get_form(LqItemKind kind);
/* The list's member in the file, such as "tracks". */
const char *lq_part_get_member(LqItemKind kind);

/* Borrowed, or NULL. */
const void *lq_sequence_find(const LqSequence *sequence, LqPartKind kind, const char *id);
/* The track that is not muted, else the first. Borrowed, or NULL. */
const LqTrack *lq_sequence_find_track_for(const LqSequence *sequence, const char *binding,
                                          const char *channel);
/* A valid id like `wanted` that no such part has yet. The caller frees it. */
char *lq_sequence_make_id(const LqSequence *sequence, LqPartKind kind, const char *wanted);

/* Each of these returns a new revision for the caller to release. */

/* With a copy of `draft`, a struct of that part, in place of the one with its id, or appended. */
LqSequence *lq_sequence_with(const LqSequence *sequence, LqPartKind kind, const void *draft);
/* The same in place of the one called `id`. A NULL draft removes it. */
LqSequence *lq_sequence_replace(const LqSequence *sequence, LqPartKind kind, const char *id,
                                const void *draft);
LqSequence *lq_sequence_without(const LqSequence *sequence, LqPartKind kind, const char *id);
/* With a whole list replaced by parts of other revisions, or from lq_record_new. */
LqSequence *lq_sequence_with_parts(const LqSequence *sequence, LqPartKind kind, LqParts parts);
