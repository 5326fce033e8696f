/** Typed views of slices, devices and claims, and the index of which devices exist and who holds them. */
package dev.kubesim.engine.devices.inventory;
