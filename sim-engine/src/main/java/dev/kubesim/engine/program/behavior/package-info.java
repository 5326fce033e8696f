/** The program that acts out the catalogue's behaviours, which docs/images.md describes. */
package dev.kubesim.engine.program.behavior;
