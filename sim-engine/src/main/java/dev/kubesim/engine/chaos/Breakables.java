package dev.kubesim.engine.chaos;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.ControllerManager;
import dev.kubesim.engine.devices.Devices;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.network.Network;
import dev.kubesim.engine.node.Nodes;

/** The parts of a simulation that a fault can reach. */
public record Breakables(
        Kernel kernel, Api api, ControllerManager controllers, Nodes nodes, Network network, Devices devices) {}
