/** Records what a simulation does as inputs, events and checkpoints, and rebuilds any stored moment from them. */
package dev.kubesim.service.replay;
