/* Particles in a harmonic trap, under MPI. The noise is keyed by step and particle, so the result has the same bits
 * on any number of ranks, although particles move from rank to rank. */
#include <gaussfill.h>
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { PARTICLES = 5000, STEPS = 400, STEPS_BETWEEN_MOVES = 100 };
static const double TEMPERATURE = 1.5, TIME_STEP = 0.05;

static double positions[PARTICLES][3], noise[PARTICLES][3];
static uint32_t ours[PARTICLES];

static void check(gaussfill_status status) {
    if (status != GAUSSFILL_OK) {
        fprintf(stderr, "%s\n", gaussfill_last_error());
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
}

/* Each rank takes the particles in some slabs of space, and clears the others. It returns how many it has. */
static size_t take_particles(int rank, int ranks) {
    size_t count = 0;
    for (uint32_t id = 0; id < PARTICLES; id++) {
        if ((int)fabs(2 * positions[id][0]) % ranks == rank) ours[count++] = id;
        else positions[id][0] = positions[id][1] = positions[id][2] = 0;
    }
    return count;
}

int main(int argc, char **argv) {
    const double decay = exp(-TIME_STEP), kick = sqrt(TEMPERATURE * (1 - decay * decay));
    gaussfill_generator *rng;
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    gaussfill_set_thread_limit(1);
    check(gaussfill_new(42, &rng)); /* The same seed on every rank. */

    for (uint64_t step = 0; step < STEPS;) {
        size_t count = take_particles(rank, ranks);
        for (uint64_t end = step + STEPS_BETWEEN_MOVES; step < end; step++) {
            check(gaussfill_keyed_normal_ids32_f64(rng, (double *)noise, 3 * count, step, ours, count));
            for (size_t i = 0; i < count; i++)
                for (int axis = 0; axis < 3; axis++)
                    positions[ours[i]][axis] = decay * positions[ours[i]][axis] + kick * noise[i][axis];
        }
        /* Only one rank's term is not zero, so the sum is exact. */
        MPI_Allreduce(MPI_IN_PLACE, positions, 3 * PARTICLES, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }

    double found = 0;
    for (int id = 0; id < PARTICLES; id++)
        for (int axis = 0; axis < 3; axis++) found += positions[id][axis] * positions[id][axis] / (3 * PARTICLES);
    if (rank == 0) printf("temperature %.17g, expected %g with a standard error of 0.017\n", found, TEMPERATURE);
    gaussfill_free(rng);
    MPI_Finalize();
    return fabs(found - TEMPERATURE) < 0.07 ? EXIT_SUCCESS : EXIT_FAILURE;
}
