# Remedies for device failures. The first regular expression that matches the error message selects the remedy.
"torch_musa is not installed": Install the vendor's torch and torch_musa wheels with `pip install --no-deps`, into this Python or into the system's with a venv made with --system-site-packages.
"no NVIDIA driver": Install the NVIDIA driver, or choose another --device.
"torch is not installed": Install a GPU build of torch into this Python.
"cannot open shared object": Install the SDK that matches torch_musa, and add /usr/local/musa/lib to LD_LIBRARY_PATH.
"does not support Windows": Use --device cpu, or run mtrouter in WSL.
"(?i)numpy": The vendor's torch needs numpy 1.26. Run `pip install "numpy<2"`.
"undefined symbol|No module named|ImportError|(?i:torch.*version|version.*torch)": torch and torch_musa must be the vendor's own pair. Reinstall both with --no-deps, and never let pip replace torch.
"finds no musa": Check that `mthreads-gmi` lists the card, that this user is in the `render` group, that MUSA_VISIBLE_DEVICES does not hide it, and that LD_LIBRARY_PATH has /usr/local/musa/lib and the directory of the driver's libmusa.so. In Docker, install mt-container-toolkit.
"finds no cuda": Check that `nvidia-smi` lists the card, and that torch is a CUDA build.
"(?i)out of memory": Free the GPU's memory. The encoder needs a few hundred MB.
"NotImplementedError": This torch_musa lacks an operator. Upgrade it to 2.1.0 or later.
"computes wrongly": The driver, the SDK and torch_musa do not fit this card. Install a set that the vendor lists for it.
"process ended|no answer within": The driver crashed or hung. Look at `dmesg`, and check that the driver and the SDK are of one release.
"": Report it, with the doctor's report attached.
