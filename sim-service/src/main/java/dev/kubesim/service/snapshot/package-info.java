/** Saving a simulation's state and going back to it, and moving it between services as a file. */
package dev.kubesim.service.snapshot;
