/** Dynamic resource allocation without hardware: simulated pools, the life of claims, and the nodes' drivers. */
package dev.kubesim.engine.devices;
