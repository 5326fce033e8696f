/** The wrong answers that {@code verify} makes up: edits of a solution, and cheats on what is in the lab. */
package dev.kubesim.engine.verify.mutation;
