/** \file
 * libluseq: plays a Luseq sequence in a game or a tool. See docs/library.md.
 *
 * Right-handed, +Y up, cameras look along -Z, metres and radians. Quaternions are x, y, z, w, and
 * matrices are 16 numbers in column order.
 *
 * An asset is immutable, so threads may share it. Every other object belongs to one thread at a
 * time. Structs that the library hands out by pointer are its own and may gain members at their
 * end; the others never change. Pointers may not be NULL unless that is said.
 */
#ifndef LUSEQ_H
#define LUSEQ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Marks what the shared library exports. */
#define LUSEQ_API __attribute__((visibility("default")))

/** No node, or no binding. */
#define LUSEQ_NONE UINT32_MAX

/** The library's version, such as "0.1.0". */
LUSEQ_API const char *luseq_get_version(void);

/* Values */

/** An exact time: `ticks + numerator / denominator` ticks. A zero denominator is taken as 1. */
typedef struct {
    uint64_t ticks, numerator, denominator;
} LuseqTime;

/** The type of a channel. */
typedef enum {
    LUSEQ_TYPE_FLOAT,
    LUSEQ_TYPE_BOOL,
    LUSEQ_TYPE_COLOR,
    LUSEQ_TYPE_VECTOR,
    LUSEQ_TYPE_ENUM,
    LUSEQ_TYPE_QUATERNION,
} LuseqType;

/** One value of a channel. */
typedef struct {
    LuseqType type;
    double numbers[4]; /**< as many as the type has; a bool is 0 or 1 */
    const char *name;  /**< of an enum's value */
} LuseqValue;

/** A camera's pose and lens. Start one with luseq_view_init(). */
typedef struct {
    double translation[3], rotation[4];
    bool is_orthographic, has_depth_of_field;
    double fov_y, ortho_height; /**< each over the image's full height */
    double near_plane, far_plane;
    double shift_x, shift_y; /**< of the principal point, right and down, in image heights */
    double focus_distance, f_stop;
    double reserved[8];
} LuseqView;

/** Sets a view to the origin, with the default lens. */
LUSEQ_API void luseq_view_init(LuseqView *view);

/* Problems */

/** One thing that is wrong with some input. */
typedef struct {
    const char *kind;       /**< a stable word, such as "missing-target" */
    bool is_warning;        /**< the input was usable all the same */
    const char *text;       /**< the whole problem, as one line for a log */
    const char *place;      /**< within the sequence; may be NULL */
    const char *message;    /**< what is wrong */
    const char *repair;     /**< what to do about it; may be NULL */
    const char *const *ids; /**< of the things involved, the chief one first */
    size_t id_count;
} LuseqProblem;

/** Receives each problem that a call finds, before that call returns. The problem is valid only
 * until this function returns. Wherever one is asked for, it may be NULL. */
typedef void (*LuseqReport)(void *user_data, const LuseqProblem *problem);

/* Assets */

/** A sequence with all its sub-sequences. */
typedef struct LuseqAsset LuseqAsset;

/** The time of an asset. */
typedef struct {
    uint64_t ticks_per_second;
    uint64_t start, end;                       /**< the range in ticks; `end` is not in it */
    uint64_t rate_numerator, rate_denominator; /**< frames a second */
} LuseqTiming;

/** Reads what `luseq cook` wrote, World included. The bytes are not kept. NULL on an error. */
LUSEQ_API LuseqAsset *luseq_asset_load(const void *bytes, size_t size, LuseqReport report,
                                       void *user_data);

/** The same, from a file. */
LUSEQ_API LuseqAsset *luseq_asset_load_file(const char *path, LuseqReport report, void *user_data);

/** Reads a .luseq.json file and its sub-sequences, but not its World: give the player your own.
 * NULL on an error. */
LUSEQ_API LuseqAsset *luseq_asset_load_source(const char *path, LuseqReport report,
                                              void *user_data);

/** Frees an asset, or does nothing for NULL. Players that loaded it are not affected. */
LUSEQ_API void luseq_asset_free(LuseqAsset *asset);

/** The asset's timing, which lives as long as the asset. */
LUSEQ_API const LuseqTiming *luseq_asset_get_timing(const LuseqAsset *asset);

/** The exact time of a frame at the asset's rate. False if it is past the last tick. */
LUSEQ_API bool luseq_asset_get_frame_time(const LuseqAsset *asset, uint64_t frame, LuseqTime *time);

/* Worlds */

/** The host's own things for a sequence to animate. Nodes are numbered from 0 as they are added,
 * and start visible, at their parent's origin. All text is copied. */
typedef struct LuseqWorld LuseqWorld;

/** An empty World. */
LUSEQ_API LuseqWorld *luseq_world_new(void);

/** Frees a World, or does nothing for NULL. Players that loaded it are not affected. */
LUSEQ_API void luseq_world_free(LuseqWorld *world);

/** Adds what an `object` binding names by `uuid`, under `parent` or LUSEQ_NONE. Returns its node,
 * or LUSEQ_NONE if there is no such parent. */
LUSEQ_API uint32_t luseq_world_add_object(LuseqWorld *world, uint32_t parent, const char *uuid);

/** Adds a node of a model, which a `node` binding names by its path. `parent` is a node of the same
 * model, the object that places the model, or LUSEQ_NONE. `name` may be NULL. For bindings by
 * index, `index` and `sha256` are the node's number in its glTF file and that file's hash; `sha256`
 * may be NULL. Returns the node, or LUSEQ_NONE if there is no such parent. */
LUSEQ_API uint32_t luseq_world_add_node(LuseqWorld *world, uint32_t parent, const char *name,
                                        uint32_t index, const char *sha256);

/** Sets the base value of a built-in channel. A `lens.` channel makes the node a camera, a `light.`
 * channel a light, and a `material.` channel gives it surfaces. "morph.0", "morph.1" and so on add
 * weights, in that order. False, with nothing changed, if the channel cannot take the value. */
LUSEQ_API bool luseq_world_set(LuseqWorld *world, uint32_t node, const char *channel,
                               const LuseqValue *value, LuseqReport report, void *user_data);

/** Declares a property of the host's own, with `value` as its type and base value. An enum needs
 * the name of its type and its `value_count` values; for others they are NULL and 0. False, with
 * nothing changed, if a World file could not declare it. */
LUSEQ_API bool luseq_world_declare(LuseqWorld *world, uint32_t node, const char *path,
                                   const LuseqValue *value, const char *enum_name,
                                   const char *const *values, uint32_t value_count,
                                   LuseqReport report, void *user_data);

/* Players */

/** An asset, a World and a playhead. Only loading and rebinding allocate memory. What a player
 * hands out is valid until it next moves, loads or rebinds. */
typedef struct LuseqPlayer LuseqPlayer;

/** What loading may use, counting every instance of every sub-sequence. */
typedef enum {
    LUSEQ_LIMIT_BINDINGS,  /**< 65,536 unless it is set */
    LUSEQ_LIMIT_KEYS,      /**< 4,194,304, points of paths included */
    LUSEQ_LIMIT_BYTES,     /**< 1 GiB of prepared data */
    LUSEQ_LIMIT_INSTANCES, /**< 4,096 */
    LUSEQ_LIMIT_EVENTS,    /**< 1,048,576 */
} LuseqLimit;

/** A player with an empty sequence. */
LUSEQ_API LuseqPlayer *luseq_player_new(void);

/** Frees a player, or does nothing for NULL. */
LUSEQ_API void luseq_player_free(LuseqPlayer *player);

/** Sets a limit for later loads. */
LUSEQ_API void luseq_player_set_limit(LuseqPlayer *player, LuseqLimit limit, uint64_t most);

/** How much of a limit the loaded sequence uses. */
LUSEQ_API uint64_t luseq_player_get_usage(const LuseqPlayer *player, LuseqLimit limit);

/** Checks the asset against `world`, or against its own if that is NULL, and puts it in force. The
 * first load starts at the start of the range; a later one keeps the time in seconds. On an error
 * it reports every problem, returns false, and what was loaded before stays in force. */
LUSEQ_API bool luseq_player_load(LuseqPlayer *player, const LuseqAsset *asset,
                                 const LuseqWorld *world, LuseqReport report, void *user_data);

/** Binds a binding of the root sequence to another node of the loaded World. Fails as a load does.
 */
LUSEQ_API bool luseq_player_rebind(LuseqPlayer *player, const char *binding, uint32_t node,
                                   LuseqReport report, void *user_data);

/** Gives the game's live camera, which later moves use as the gameplay camera of gameplay blends.
 * NULL goes back to the sequence's own. False, with nothing changed, if the view is not valid. */
LUSEQ_API bool luseq_player_set_gameplay_camera(LuseqPlayer *player, const LuseqView *view);

/** Whether luseq_player_advance() wraps within the range. If not, as at first, it stops at the
 * ends. */
LUSEQ_API void luseq_player_set_looping(LuseqPlayer *player, bool is_looping);

/** Jumps to a time. The events are those exactly there. False, with nothing changed, if the time of
 * some sub-sequence would have no exact form in 64 bits. */
LUSEQ_API bool luseq_player_seek(LuseqPlayer *player, LuseqTime time);

/** Plays on by `numerator / denominator` seconds, exactly, and backward if that is negative. The
 * events are those passed, each once. Keep to a few denominators, such as 60 or 1000000000, so that
 * the sum keeps an exact form; otherwise this fails as a seek does. */
LUSEQ_API bool luseq_player_advance(LuseqPlayer *player, int64_t numerator, uint64_t denominator);

/** The playhead, in lowest terms. */
LUSEQ_API LuseqTime luseq_player_get_time(const LuseqPlayer *player);

/** Whether the playhead is at or past the end of the range. */
LUSEQ_API bool luseq_player_has_ended(const LuseqPlayer *player);

/* The view */

/** Why the view does not follow from the one before, so that temporal effects should start anew. */
typedef enum {
    LUSEQ_DISCONTINUITY_CUT = 1 << 0,
    LUSEQ_DISCONTINUITY_PROJECTION = 1 << 1,
    LUSEQ_DISCONTINUITY_LOOP = 1 << 2,
    LUSEQ_DISCONTINUITY_SEEK = 1 << 3,
    LUSEQ_DISCONTINUITY_LOAD = 1 << 4,
    LUSEQ_DISCONTINUITY_REBIND = 1 << 5,
} LuseqDiscontinuity;

/** The view, with blends applied, and how it came about. */
typedef struct {
    LuseqView view;
    const char *camera;       /**< the binding's id */
    const char *cut;          /**< or NULL */
    bool cut_fired;           /**< this move entered the cut, or was a seek */
    uint32_t discontinuities; /**< of LuseqDiscontinuity */
    const char *blend_from;   /**< the camera that a cut is blending from, or NULL */
    double blend_alpha;
    const char *gameplay_blend; /**< the active one, or NULL */
    double gameplay_alpha;      /**< 0 is the gameplay camera, and 1 the cinematic view */
    bool restore_gameplay_camera;
    const char *control_state; /**< the active one, or NULL; then the flags below are false */
    bool player_input, camera_input, movement_input, is_paused;
    double fade; /**< to multiply the picture by: 1, but less while a shot fades in or out */
    const char *dissolve_from; /**< the camera or instance that a cut is dissolving from, or NULL */
    double dissolve_alpha;     /**< the weight of this view's picture; 1 outside a dissolve */
} LuseqShot;

/** The shot at the playhead; NULL where no camera covers it. */
LUSEQ_API const LuseqShot *luseq_player_get_shot(const LuseqPlayer *player);

/* Bindings and nodes */

/** How many bindings there are, numbered from 0. A child's own is "<instance id>/<id>". */
LUSEQ_API uint32_t luseq_player_count_bindings(const LuseqPlayer *player);

/** A binding's id; NULL if there is no such binding. */
LUSEQ_API const char *luseq_player_get_binding_id(const LuseqPlayer *player, uint32_t binding);

/** The node of the World that a binding found; LUSEQ_NONE for a camera of the sequence's own, and
 * if there is no such binding. */
LUSEQ_API uint32_t luseq_player_get_node(const LuseqPlayer *player, const char *binding);

/** Any channel of a binding's target, animated or not. False if there is no such thing. */
LUSEQ_API bool luseq_player_get_value(const LuseqPlayer *player, const char *binding,
                                      const char *channel, LuseqValue *value);

/** Where a node is, with its parents composed. False if there is no such node. */
LUSEQ_API bool luseq_player_get_world_matrix(const LuseqPlayer *player, uint32_t node,
                                             double matrix[16]);

/** Whether a node and all its parents are visible. */
LUSEQ_API bool luseq_player_is_visible(const LuseqPlayer *player, uint32_t node);

/* Events and progress */

/** One passing of a marker. */
typedef struct {
    const char *id, *name;
    const char *payload; /**< JSON, or NULL */
    LuseqTime time;
} LuseqEvent;

/** Takes the next event of the latest move, in the order of travel; NULL after the last. */
LUSEQ_API const LuseqEvent *luseq_player_next_event(LuseqPlayer *player);

/** Where a track is among its keys. */
typedef struct {
    const char *id;
    uint32_t key;              /**< that starts the span, or that holds */
    double alpha;              /**< how much of the span's time has passed */
    const char *interpolation; /**< as the sequence file names it */
} LuseqTrack;

/** The next track that is writing, or NULL. Start `cursor` at 0. */
LUSEQ_API const LuseqTrack *luseq_player_next_track(LuseqPlayer *player, uint32_t *cursor);

/** Where a clip is in its animation. */
typedef struct {
    const char *id;
    const char *animation; /**< its name, or NULL */
    double seconds;
    double weight; /**< those of one binding add up to 1 */
} LuseqClip;

/** The next clip that gives a pose, or NULL. Start `cursor` at 0. */
LUSEQ_API const LuseqClip *luseq_player_next_clip(LuseqPlayer *player, uint32_t *cursor);

/** A sound that is due. The library reads no audio file, and plays none. */
typedef struct {
    const char *id;
    const char *path;    /**< as its sequence has it */
    bool starts;         /**< the latest move reached it, or jumped: start it, or seek in it */
    double seconds;      /**< into the file, at the playhead; if it has ended again, at its start */
    double seconds_left; /**< of the film, from that point to its end */
    double gain;         /**< there, with its fades */
    double speed;        /**< 1, unless a sub-sequence changes it */
} LuseqSound;

/** The next sound that is heard at the playhead, or that the latest move passed wholly; or NULL.
 * Start `cursor` at 0. */
LUSEQ_API const LuseqSound *luseq_player_next_sound(LuseqPlayer *player, uint32_t *cursor);

/** Where a rail is on its path. */
typedef struct {
    const char *id, *path;
    double alpha; /**< how much of the rail's time has passed */
    double distance, length,
        error; /**< metres; `error` is the most that the other two are off by */
} LuseqRail;

/** The next rail whose time it is, or NULL. Start `cursor` at 0. */
LUSEQ_API const LuseqRail *luseq_player_next_rail(LuseqPlayer *player, uint32_t *cursor);

/** One instance of a sub-sequence. */
typedef struct {
    const char *id, *path, *sequence_id;
    uint64_t start, duration; /**< in its parent's ticks */
    bool is_active;
    LuseqTime time; /**< the child's, while it is active */
} LuseqInstance;

/** The next instance, active or not, or NULL. Start `cursor` at 0. */
LUSEQ_API const LuseqInstance *luseq_player_next_instance(LuseqPlayer *player, uint32_t *cursor);

#ifdef __cplusplus
}
#endif

#endif
