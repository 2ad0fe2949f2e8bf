/* A property of a node or material, as a function of any of a file's curves. The readers say only
 * how to compute a value; the rest pose and the keys of each animation follow from that. It belongs
 * to its conversion's thread. */
#pragma once

#include "convert/conversion.h"
#include "curve.h"

typedef struct LqSignal LqSignal;
struct LqSignal {
    guint node;
    LqModelProperty property;
    void (*get)(const LqSignal *signal, const LqInstant *at, double value[4]);
    gconstpointer data; /* borrowed */
    guint target;       /* which morph target, or which map */
};

/* One animation of a file. */
typedef struct {
    const char *name;   /* borrowed */
    gconstpointer data; /* for LqInstant's `take` */
    double start, end;  /* unless the end is later, the keys decide */
    double frame;       /* in seconds. Added keys lie on frames */
} LqTake;

/* It owns its arrays. */
typedef struct {
    LqConversion *conversion;
    GArray *signals, *takes;
    GPtrArray *kept;
} LqSignals;

LqSignals lq_signals_new(LqConversion *conversion);
void lq_signals_clear(LqSignals *signals);
/* A copy that lasts as long as the signals. */
gpointer lq_signals_keep(LqSignals *signals, gconstpointer data, gsize size);

/* Also sets the rest value, except of a material. A lens or a light must be there already. */
void lq_signals_add(LqSignals *signals, LqSignal signal);
/* Whether the test holds at rest, or at any key of any take. */
gboolean lq_signals_ever(const LqSignals *signals, const LqSignal *signal,
                         gboolean (*test)(const double value[4]));
/* Adds an animation to the model for each take. FALSE if one is too long. */
gboolean lq_signals_bake(const LqSignals *signals, GError **error);

/* For sorting doubles. */
int lq_compare_numbers(gconstpointer a, gconstpointer b);

static inline void lq_put_vec3(double value[4], LqVec3 vector) {
    memcpy(value, &vector, sizeof vector);
}

static inline void lq_put_quat(double value[4], LqQuat rotation) {
    memcpy(value, &rotation, sizeof rotation);
}

/* material-signals.c */

/* A material's values at one time, as its file gives them. */
typedef struct {
    LqMaterialFactors factors;
    double specular;
} LqMaterialValues;

typedef struct {
    LqMaterialValues (*get_values)(gconstpointer data, const LqInstant *at);
    LqMapTransform (*place_map)(gconstpointer data, guint map, const LqInstant *at);
    gconstpointer data; /* borrowed */
} LqMaterialSource;

/* Sets the values of a material that has its maps, and adds their signals and those of the maps. */
void lq_signals_add_material(LqSignals *signals, guint index, LqMaterialSource source);

/* fit.c */

/* Keys that follow the signal from the first of `times` to the last, which are in order and include
 * those of the keys of its `curves`. The caller owns the channel's array. */
LqModelChannel lq_signal_fit(const LqSignal *signal, const LqTake *take, const GPtrArray *curves,
                             const GArray *times);
